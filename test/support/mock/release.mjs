// The release that the mock plays. Prices are dollars a million tokens, in and out.
const MODELS = {
  sonnet: { id: "claude-sonnet-5-6", prices: [2, 10] },
  opus: { id: "claude-opus-5-6", prices: [4, 20] },
  haiku: { id: "claude-haiku-5-5", prices: [0.1, 0.5] },
};

/** MOCK_VERSION changes only the number that it gives. */
export const version = process.env.MOCK_VERSION || "2.1.358";

export function modelId(name = "default") {
  return MODELS[name === "default" ? "opus" : name]?.id ?? name;
}

export function costOf(model, usage) {
  const { prices } = Object.values(MODELS).find(({ id }) => id === model) ?? MODELS.opus;
  return (usage.input_tokens * prices[0] + usage.output_tokens * prices[1]) / 1e6;
}
