import { expect, test } from "vitest";
import { WritingTools } from "../../src/claude/writing-tools.ts";

function watch() {
  const heard = [];
  const note = (what) => async () => void heard.push(what);
  const tools = new WritingTools(() => ({ watch: note("watch"), discard: note("discard"), finish: note("finish") }));
  const hook = (id, tool_input = {}) => ({ tool_name: "Bash", tool_use_id: id, tool_input });
  const decide = (id, behavior) => tools.whileDeciding(id, async () => (heard.push("asking"), { behavior }));
  return { heard, tools, hook, decide };
}

test("no span is open while the second tool of one reply waits for its approval", async () => {
  const { heard, tools, hook, decide } = watch();
  await tools.beforeTool(hook("1"), {});
  tools.afterTool(hook("1"));
  await tools.beforeTool(hook("2"), {});
  await decide("2", "deny");
  await tools.beforeTool(hook("3"), {});
  await decide("3", "allow");
  tools.take({ type: "result" });
  expect(heard.join(" ")).toBe("watch watch finish asking watch discard asking watch finish");
});

test("a command in the background keeps its span open until the turn ends", async () => {
  const { heard, tools, hook, decide } = watch();
  await tools.beforeTool(hook("1", { run_in_background: true }), {});
  tools.afterTool(hook("1", { run_in_background: true }));
  await tools.beforeTool(hook("2"), {});
  await decide("2", "deny");
  tools.take({ type: "result" });
  expect(heard.join(" ")).toBe("watch watch asking finish");
});
