// Each text is so long that a quadratic algorithm would outlast the test's time-out many times over.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { oneLine, printable, significantLines } from "../dist/common/text.js";
import { fileEntry, overlay } from "../dist/common/workspace/workspace.js";
import { failureOf, grade, loadExercise, SystemError } from "../dist/grader/index.js";
import { adHocAnswers, lastRecap } from "../dist/grader/kinds/ansible/logs.js";
import { textFault } from "../dist/grader/kinds/expectation.js";
import { match } from "../dist/grader/kinds/matching/match.js";
import { detailsOf } from "../dist/grader/report/details.js";
import { scratchFolder } from "./support/lab.js";

const scratch = scratchFolder();
const filled = (unit) => unit.repeat(2_000_000 / unit.length);

test.for([
  ["", "\r"],
  ["", " "],
  ["", "\r "],
  ["", "\n"],
  ["", "\x1b["],
  ["\x1b[", ";"],
  ["\x1b", "#?"],
  ["\x1b]", "a;"],
  ["", "\x1b]a"],
  ["", "\x9b1"],
  ["", "["],
  ["", "a | B\n"],
  ["PLAY RECAP\n", " : ok="],
  ["PLAY RECAP\nh : ok=1 ", "a"],
])("%j and then 2 MB of %j are read in linear time", ([start, unit]) => {
  const text = `${start}${filled(unit)}\0x`;
  expect(significantLines(text).at(-1)).toMatch(/\0x$/);
  expect(oneLine(text).endsWith("\\x00x") && printable(text).endsWith("\\x00x")).toBe(true);
  for (const expectation of [
    { lines: ["a 1", "b 2"], columns: ["A", "B"] },
    { lacks: ["x"] },
    { json: {} },
    { jsonLines: [] },
  ])
    expect(textFault(expectation, text)).toBeDefined();
  expect(lastRecap(text)?.length ?? 0).toBeLessThan(2);
  expect(adHocAnswers(text).size).toBeLessThan(2);
});

test("carriage returns and escape sequences keep their meaning", () => {
  expect(significantLines("a\r\r\nb\r\rc\n")).toEqual(["a", "b", "", "c"]);
  expect(significantLines("\x1b[1;31ma\x1b(B\x1b[m\x1b[?25l\x1b]0;title\x07b\x1b]8;;http://x\x1b\\c\x9b0m")).toEqual([
    "abc",
  ]);
});

test("texts with nothing in common are still shown from their first difference", () => {
  const [expected, actual] = ["a\n", "b\n"].map((line) => `same\n${line.repeat(200_000)}`);
  const shown = detailsOf({ expected, actual }).map(({ text }) => text);
  expect(shown.slice(1, 4)).toEqual(["  same", "- a", "+ b"]);
});

/** Grades one saved file, which needs no sandbox. */
function gradeFile(name, expectation, text, cached) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  const steps = [{ title: "t", work: ["a"], checks: [{ kind: "file", path: "a", ...expectation }] }];
  writeFileSync(join(folder, "exercise.yaml"), JSON.stringify({ format: 1, name, title: "t", steps }));
  const cache = { get() {}, set: (step) => cached.push(step) };
  const workspace = overlay(new Map([["a", fileEntry(text)]]));
  return grade({ exercise: loadExercise(folder), workspace, sandboxes: 1, cache });
}

test.concurrent.for([
  ["matches", { matches: "^(a+)+$" }, `${"a".repeat(60)}!`],
  ["operator", { json: { $each: { $matches: "^(a+)+$" } } }, `["${"a".repeat(60)}!"]`],
])(
  "a pattern that never ends (%s) is the exercise's fault, and others are served meanwhile",
  async ([name, expectation, text], { expect }) => {
    const cached = [];
    let ended = false;
    const outcome = gradeFile(name, expectation, text, cached)
      .catch((error) => error)
      .finally(() => {
        ended = true;
      });
    for (let turn = 0; turn < 10; turn++) await new Promise(setImmediate);
    expect(ended).toBe(false);
    expect(await outcome).toBeInstanceOf(SystemError);
    expect((await outcome).message).toContain("/^(a+)+$/");
    expect(cached).toEqual([]);
  },
);

test.concurrent("YAML that the parser cannot finish fails its step, and is not cached", async ({ expect }) => {
  const cached = [];
  const { steps } = await gradeFile("aliases", { yaml: { a: 1 } }, `[${"&a 1,*a,".repeat(130_000)}]`, cached);
  expect(failureOf(steps[0]).message).toContain("could not read this in 10 seconds");
  expect(cached).toEqual([]);
});

test("lookarounds and backreferences work, also where a match takes a while", async () => {
  expect(await match("testPattern", "(?<=x)(\\w)\\1(?!y)", "xaay xbb")).toBe(true);
  expect(await match("testPattern", "(?<=x)(\\w)\\1(?!y)", "xaay")).toBe(false);
  expect(await match("testPattern", "^(a+)+$|(?<=a)(!)\\2", `${"a".repeat(24)}!!`)).toBe(true);
});
