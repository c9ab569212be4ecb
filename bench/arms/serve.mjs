// The side of ../driver.mjs for arms that are Node programs.
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** `answer(content)` takes the blocks of a user message, and resolves to the result's text. */
export async function serve(answer) {
  console.log("ready");
  for await (const line of createInterface({ input: process.stdin })) {
    const [position, question] = line.split("\t");
    const began = performance.now();
    const data = position === "file" ? [`<stdin>\n${readFileSync(process.env.BENCH_INPUT, "utf8")}</stdin>`] : [];
    const text = await answer([...data, question].map((text) => ({ type: "text", text })));
    const ended = performance.now();
    writeFileSync(process.env.BENCH_ANSWER, text);
    console.log(`0 ${began / 1000} ${ended / 1000}`);
  }
}
