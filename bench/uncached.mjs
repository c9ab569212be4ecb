/** @typedef {{ text?: string, cache_control?: unknown }} Block */
/** @typedef {{ model: string, tools?: Block[], system?: Block[], messages: { role: string, content: string | Block[] }[] }} Request */

/**
 * For each request, its bytes from the first block on that no earlier request began with. The prompt cache works by
 * such beginnings: of the tools, then the system prompt, then the messages, for one model.
 * @param {Request[]} requests
 */
export function uncachedBytes(requests) {
  /** @type {string[][]} */
  const earlier = [];
  return requests.map(blocksOf).map((blocks) => {
    /** @param {string[]} other */
    const sharedWith = (other) => [...blocks, undefined].findIndex((block, at) => !block || block !== other[at]);
    const shared = Math.max(0, ...earlier.map(sharedWith));
    earlier.push(blocks);
    return Buffer.byteLength(blocks.slice(shared).join(""));
  });
}

/** @param {Request} request */
function blocksOf({ model, tools = [], system = [], messages }) {
  // The API takes this block out before it looks in the cache.
  const prompt = system.filter(({ text }) => !text?.startsWith("x-anthropic-billing-header"));
  const said = messages.flatMap(({ role, content }) =>
    (typeof content === "string" ? [{ type: "text", text: content }] : content).map((block) => ({ role, ...block })),
  );
  return [{ model }, ...tools, ...prompt, ...said].map((block) =>
    JSON.stringify({ ...block, cache_control: undefined }),
  );
}
