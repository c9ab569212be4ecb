// The side of ../driver.mjs for arms that are Node programs.
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

/**
 * `answer(content)` takes the blocks of a user message, and resolves to the result's text.
 * @param {(content: { type: string, text: string }[]) => Promise<string>} answer
 */
export async function serve(answer) {
  const { BENCH_INPUT, BENCH_ANSWER } = process.env;
  if (!BENCH_INPUT || !BENCH_ANSWER) throw new Error("BENCH_INPUT and BENCH_ANSWER must name files");
  console.log("ready");
  for await (const line of createInterface({ input: process.stdin })) {
    const [position, question = ""] = line.split("\t");
    const began = performance.now();
    const data = position === "file" ? [`<stdin>\n${readFileSync(BENCH_INPUT, "utf8")}</stdin>`] : [];
    const text = await answer([...data, question].map((text) => ({ type: "text", text })));
    const ended = performance.now();
    writeFileSync(BENCH_ANSWER, text);
    console.log(`0 ${began / 1000} ${ended / 1000}`);
  }
}
