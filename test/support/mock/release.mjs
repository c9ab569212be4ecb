// What differs between the releases that the mock can play. Prices are dollars a million tokens, in and out.
const RELEASES = {
  "2.1.358": {
    isOld: false,
    defaultModel: "opus",
    models: {
      sonnet: { id: "claude-sonnet-5-6", prices: [2, 10] },
      opus: { id: "claude-opus-5-6", prices: [4, 20] },
      haiku: { id: "claude-haiku-5-5", prices: [0.1, 0.5] },
    },
  },
  "2.1.100": {
    isOld: true,
    defaultModel: "sonnet",
    models: {
      sonnet: { id: "claude-sonnet-4-6", prices: [3, 15] },
      opus: { id: "claude-opus-4-6", prices: [5, 25] },
      haiku: { id: "claude-haiku-4-5-20251001", prices: [1, 5] },
    },
  },
};

export const version = process.env.MOCK_RELEASE || "2.1.358";
export const { isOld } = RELEASES[version];
const { models, defaultModel } = RELEASES[version];

export function modelId(name = "default") {
  return models[name === "default" ? defaultModel : name]?.id ?? name;
}

export function costOf(model, usage) {
  const { prices } = Object.values(models).find(({ id }) => id === model) ?? models[defaultModel];
  return (usage.input_tokens * prices[0] + usage.output_tokens * prices[1]) / 1e6;
}

/** Fields that the old release does not send. */
export const ifNew = (fields) => (isOld ? {} : fields);
