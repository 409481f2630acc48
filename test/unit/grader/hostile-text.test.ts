// Each text is so long that a quadratic algorithm would outlast the test's time-out many times over.

import { expect, test } from "vitest";
import { oneLine, printable, significantLines } from "#common/text.js";
import { adHocAnswers, lastRecap } from "#grader/kinds/ansible/logs.js";
import { textFault } from "#grader/kinds/expectation.js";
import { match } from "#grader/kinds/matching/match.js";
import { detailsOf } from "#grader/report/details.js";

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

test("lookarounds and backreferences work, also where a match takes a while", async () => {
  expect(await match("testPattern", "(?<=x)(\\w)\\1(?!y)", "xaay xbb")).toBe(true);
  expect(await match("testPattern", "(?<=x)(\\w)\\1(?!y)", "xaay")).toBe(false);
  expect(await match("testPattern", "^(a+)+$|(?<=a)(!)\\2", `${"a".repeat(24)}!!`)).toBe(true);
});
