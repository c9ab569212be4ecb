import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { utterancesOf } from "../../src/claude/dialogue.ts";
import { pointBefore, pointBeforeRejected } from "../../src/claude/take-back.ts";
import { gatherTranscript, transcriptParts } from "../../src/claude/transcript.ts";
import { scratch } from "../support/scratch.mjs";

const line = (type) => (number, text, extra) =>
  `${JSON.stringify({
    type,
    uuid: `m${number}`,
    parentUuid: number > 1 ? `m${number - 1}` : null,
    timestamp: `2026-01-01T00:00:0${number}Z`,
    message: { content: [{ type: "text", text }] },
    ...extra,
  })}\n`;
const [user, assistant] = [line("user"), line("assistant")];
const first = user(1, "one") + assistant(2, "1");
const second = user(3, "two") + assistant(4, "2");

test("parts in two project folders become one file, in the newer place", () => {
  const home = scratch({ "projects/-z/id.jsonl": first, "projects/-a/id.jsonl": second });
  utimesSync(join(home, "projects/-z/id.jsonl"), 1, 1);
  const whole = gatherTranscript(home, "id", "/w");
  expect(transcriptParts(home, "id")).toEqual([join(home, "projects/-a/id.jsonl")]);
  expect(readFileSync(whole, "utf8")).toBe(first + second);
});

test("our copy supplies what claude deleted, and nothing twice", () => {
  const home = scratch({ "projects/-a/id.jsonl": second, copy: first + second });
  expect(readFileSync(gatherTranscript(home, "id", "/w", join(home, "copy")), "utf8")).toBe(first + second);
});

test("a rejected question is taken back to the last answer, with the rejected one that was merged into it", () => {
  const failed = user(3, "poison") + assistant(4, "API Error", { isApiErrorMessage: true }) + user(5, "next");
  expect(pointBeforeRejected(first + failed, "m5")).toBe("m2");
  expect(pointBefore(first, "m1")).toBeNull();
  expect(pointBefore(first, "unknown")).toBeUndefined();
});

test("an interrupted question stays when the next one is taken back", () => {
  const both = user(1, "contract") + user(2, "[Request interrupted by user]") + user(3, "go on");
  expect([pointBefore(both, "m3"), pointBeforeRejected(both, "m3")]).toEqual(["m2", "m2"]);
});

test("the log follows the live branch, and leaves out claude's notes to itself", () => {
  const retried = user(5, "<system-reminder>x</system-reminder>\nthree", { parentUuid: "m2" }) + assistant(6, "3");
  expect(utterancesOf(first + second + retried).map(({ text }) => text)).toEqual(["one", "1", "three", "3"]);
});
