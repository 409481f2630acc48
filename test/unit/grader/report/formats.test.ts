import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { formatReport } from "#grader/report/formats.js";

const step = (number, status, more = {}) => ({
  number,
  title: `Step ${number}`,
  status,
  points: Number(status === "pass" && !more.given),
  possible: 1,
  given: false,
  notes: [],
  checks: [],
  ...more,
});
const table = (last) => [...Array.from({ length: 40 }, (_, index) => `row ${index}`), last].join("\n");
const failure = {
  id: "replay",
  title: "t",
  status: "fail",
  message: 'a <b> & "c"',
  file: "out/x",
  line: 41,
  expected: table("wanted"),
  actual: table("found"),
};
const report = {
  format: 1,
  exercise: "demo",
  passed: 2,
  total: 5,
  points: 1,
  possible: 5,
  steps: [
    step(1, "pass", { given: true }),
    step(2, "pass"),
    step(3, "fail", { checks: [failure] }),
    step(4, "fail", { blockedBy: 3, checks: [{ ...failure, message: "the same cause" }] }),
    step(5, "todo"),
  ],
};
const format = (name) => formatReport(report, name, { columns: 80, colour: false }, 5);

test("the text report fits a screen, shows the difference and tells a cause once", async () => {
  const text = await format("text");
  expect(text.split("\n").length).toBeLessThanOrEqual(24);
  for (const part of ["out/x:41", "- wanted", "+ found", "waits for step 3", "given, not earned", "lab grade 3"])
    expect(text).toContain(part);
  expect(text).not.toContain("the same cause");
});

test("JUnit has a test case for each step", async () => {
  const { testsuite } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(
    await format("junit"),
  ).testsuites;
  expect(testsuite).toMatchObject({ tests: "5", failures: "3", skipped: "1" });
  expect(testsuite.testcase[2].failure.message).toBe(failure.message);
});

test("Gradescope gives a point for each earned step", async () => {
  const { score, tests } = JSON.parse(await format("gradescope"));
  expect(score).toBe(1);
  expect(tests.map((each) => each.score)).toEqual([0, 1, 0, 0, 0]);
  expect(tests[2]).toMatchObject({
    name: "Step 3",
    number: "3",
    max_score: 1,
    status: "failed",
    output: expect.stringContaining("- wanted"),
  });
});
