import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { XMLBuilder } from "fast-xml-parser";
import { expect, test } from "vitest";
import { resultsOf } from "#grader/kinds/suite/report.js";
import { compare, hasTimedOut } from "#grader/kinds/suite/results.js";
import { ROOT } from "#support/folders.js";

const SEEDED = { seed: 17, numRuns: 200 };
const brief = async (report) => (await resultsOf(report)).map(({ name, status }) => `${name} ${status}`);
const words = fc.stringMatching(/^[a-z]([a-z<>&"' é]{0,12}[a-z])?$/);
const tests = fc.array(
  fc.record({
    name: words,
    status: fc.constantFrom("passed", "failed", "skipped"),
    lines: fc.array(words, { minLength: 1 }),
  }),
  { minLength: 1 },
);
const outputOf = ({ status, lines }) => (status === "failed" ? lines.map((line) => `  ${line}`).join("\n") : "");
const asJunit = (all) =>
  new XMLBuilder({ ignoreAttributes: false, attributeNamePrefix: "@" }).build({
    testsuite: {
      testcase: all.map((each) => ({
        "@name": each.name,
        ...{ passed: {}, failed: { failure: outputOf(each) }, skipped: { skipped: "" } }[each.status],
      })),
    },
  });
const asTap = (all) =>
  all
    .map(({ name, status, lines }, index) =>
      status === "failed"
        ? `not ok ${index + 1} ${name}\n${lines.map((line) => `#   ${line}\n`).join("")}`
        : `ok ${index + 1} ${name}${status === "skipped" ? " # SKIP" : ""}\n`,
    )
    .join("");

test.for([
  ["JUnit", asJunit],
  ["TAP", asTap],
])("%s reads back as it was written, with CRLF or a BOM too", ([, write]) =>
  fc.assert(
    fc.asyncProperty(tests, fc.boolean(), async (all, fromWindows) => {
      const text = fromWindows ? `\uFEFF${write(all).replaceAll("\n", "\r\n")}` : write(all);
      const read = (await resultsOf(text)).map(({ name, status, output }) => [name, status, output.trimEnd()]);
      expect(read).toEqual(all.map((each) => [each.name, each.status, outputOf(each)]));
    }),
    SEEDED,
  ),
);

test("JUnit that is cut short anywhere is refused", () =>
  fc.assert(
    fc.asyncProperty(tests, fc.nat(), async (all, cut) => {
      const xml = asJunit(all);
      await expect(resultsOf(xml.slice(0, 1 + (cut % (xml.length - 1))))).rejects.toThrow();
    }),
    SEEDED,
  ));

test("JUnit: errors, tests that were not run, nested suites, CDATA and very many references", async () => {
  const xml = `<?xml version="1.0"?><testsuites><testsuite name="a"><testsuite name="b">
    <testcase name="x"><error message="one&#10;two"/></testcase></testsuite>
    <testcase name="x" status="notrun"/>
    <testcase name="y"><failure><![CDATA[a < b]]></failure></testcase>
    <testcase name="z"><system-out>${"&lt;&#10;".repeat(50_000)}</system-out></testcase></testsuite></testsuites>`;
  const results = await resultsOf(xml);
  expect(await brief(xml)).toEqual(["x failed", "x skipped", "y failed", "z passed"]);
  expect(results.map(({ output }) => output)).toEqual(["one\ntwo", "", "a < b", ""]);
  expect(new Set(results.map(({ id }) => id)).size).toBe(4);
});

test("entities that multiply are not expanded, and nesting without end is refused", async () => {
  const entities = Array.from({ length: 9 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`);
  const bomb = `<!DOCTYPE a [<!ENTITY e0 "ha">${entities.join("")}]><testcase name="&e9;"/>`;
  expect(JSON.stringify(await resultsOf(bomb).catch(() => [])).length).toBeLessThan(1000);
  await expect(resultsOf(`${"<a>".repeat(5000)}${"</a>".repeat(5000)}`)).rejects.toThrow();
});

test("TAP: subtests count, their suite does not, and neither TODO nor a duration changes a test", async () => {
  const tap = `TAP version 13
# Subtest: dates
    ok 1 - leap
    not ok 2 - century
      ---
      error: |-
        1900
          is not
      ...
    1..2
not ok 1 - dates
  ---
  type: suite
  ...
ok 2 - later # TODO
ok 3 timed in 12ms
1..3
`;
  expect(await brief(tap)).toEqual(["leap passed", "century failed", "later skipped", "timed passed"]);
  expect((await resultsOf(tap))[1].output).toBe("1900\n  is not\n");
});

const results = (text) =>
  (text.match(/\w\W/g) ?? []).map(([id, mark]) => ({
    id,
    name: id,
    status: { "+": "passed", "-": "failed", "?": "skipped" }[mark],
  }));

test.for([
  ["a+b+", "b+a+", 2, 2, undefined],
  ["a+b+", "a+", 1, 2, "b"],
  ["a+b+", "x+y+", 0, 2, "a"],
  ["a+b+c+", "a?b-c+", 1, 3, "b"],
  ["a+b?c-", "a+x-", 1, 1, undefined],
  ["a+a+", "a+", 0, 1, "a"],
  ["a+", "a+a-", 0, 1, "a"],
])("against the solution's %s, %s passes %i of %i", ([solution, work, passed, total, first]) => {
  const comparison = compare(results(solution), results(work));
  expect([comparison.passed, comparison.total, comparison.first?.name]).toEqual([passed, total, first]);
});

/** As Node 20, bats 1.11 and Mocha 10 wrote them, for right and for wrong work. */
const real = (name, work) =>
  resultsOf(readFileSync(join(ROOT, "test/fixtures/reports", name.replace(".", `.${work}.`)), "utf8"));

test.for([
  ["node-suite-hook.tap", "3/3", "db", []],
  ["node-file-hook.tap", "1/2", "/run/lab-checks/b.test.js", ["slow"]],
  ["node-file-hook.xml", "1/2", "/run/lab-checks/b.test.js", ["slow"]],
  ["bats.tap", "1/2", "teardown_file failed", ["is slow_é"]],
  ["bats-timing.tap", "1/2", "teardown_file failed", ["is slow_é"]],
  ["bats-13.tap", "1/2", "teardown_file failed", ["is slow_é"]],
  ["mocha.tap", "1/3", 'leap "after all" hook for "2024"', ["leap slow"]],
  ["mocha.xml", "1/3", '"after all" hook for "2024"', ["slow"]],
])("%s: a hook that fails is seen, and a time-out leaves the test's name alone", async ([name, tally, hook, slow]) => {
  const [right, wrong] = [await real(name, "right"), await real(name, "wrong")];
  const { passed, total, around, missing } = compare(right, wrong);
  expect([`${passed}/${total}`, around?.name, missing]).toEqual([tally, hook, undefined]);
  expect(wrong.filter(hasTimedOut).map(({ name }) => name)).toEqual(slow);
  expect(compare(right, right)).toEqual({ passed: total, total });
});

test("Mocha's TAP keeps its message", async () => {
  const [first, , passing] = await real("mocha.tap", "wrong");
  expect(first.output).toMatch(/^Expected values to be strictly equal:\n\ntrue !== false\n/);
  expect(passing.output).toBe("");
});

test.for([
  ["numbered TAP", (all) => all.map((passes, at) => `${passes ? "" : "not "}ok ${at + 1}\n`).join("")],
  ["bare TAP", (all) => all.map((passes) => `${passes ? "" : "not "}ok\n`).join("")],
  [
    "JUnit",
    (all) =>
      `<testsuite>${all.map((passes) => `<testcase>${passes ? "" : "<failure/>"}</testcase>`).join("")}</testsuite>`,
  ],
])("in %s, tests without names count one by one", ([, write]) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { minLength: 1 }), async (all) => {
      const { passed, total, first } = compare(
        await resultsOf(write(all.map(() => true))),
        await resultsOf(write(all)),
      );
      const name = all.includes(false) ? `#${all.indexOf(false) + 1}` : undefined;
      expect([passed, total, first?.name]).toEqual([all.filter(Boolean).length, all.length, name]);
    }),
    SEEDED,
  ),
);
