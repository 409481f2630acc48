import { beforeAll, describe, expect, test } from "vitest";
import { failureOf, formatReport, grade, loadExercise } from "#grader/index.js";
import { sandboxesFor } from "#lab/index.js";
import { exerciseWith } from "#support/exercises.js";
import { workspaceOf } from "#support/workspaces.js";

const packages = ["python3-pytest", "bats", "nodejs"];
const PYTEST = 'python3 -m pytest "$CHECKS/leap_test.py"';
const FILES = {
  "solution/1/leap.py": "def leap(y):\n    return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)\n",
  "checks/leap_test.py": `import pytest
from leap import leap

@pytest.mark.parametrize("year, answer", [(2024, True), (1900, False), (2100, False), (2026, False)])
def test_leap(year, answer):
    assert leap(year) == answer

@pytest.mark.skip
def test_for_next_term():
    assert False
`,
  "solution/1/leap.sh": "(( $1 % 4 == 0 && $1 % 100 )) && echo yes || echo no\n",
  "checks/leap.bats": ["2024 yes", "1900 no", "2100 no", "2026 no"]
    .map((each) => each.split(" "))
    .map(([year, answer]) => `@test "year ${year}" {\n  run bash leap.sh ${year}\n  [ "$output" = ${answer} ]\n}\n`)
    .join(""),
  "solution/1/leap.js": "exports.leap = (y) => y % 4 === 0 && y % 100 !== 0;\n",
  "checks/leap.test.js": `const { describe, it } = require("node:test");
const { strictEqual } = require("node:assert");
const { leap } = require(process.cwd() + "/leap.js");
describe("leap", () => {
  for (const [year, answer] of [[2024, true], [1900, false], [2100, false], [2026, false]])
    it("year " + year, () => strictEqual(leap(year), answer));
});
`,
};
const WRONG = {
  "leap.py": "def leap(y):\n    return y % 4 == 0\n",
  "leap.sh": "(( $1 % 4 )) && echo no || echo yes\n",
  "leap.js": "exports.leap = (y) => y % 4 === 0;\n",
};
const PASS_ALL = `import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"
`;

let openSandbox: Awaited<ReturnType<typeof sandboxesFor>>;

/** Step 2 is there to be reported, whatever becomes of step 1. */
function exerciseOf(check, file = "leap.py", files = {}) {
  const steps = [
    { points: 4, partial: true, work: [file], checks: [{ kind: "suite", tests: [file], ...check }] },
    { work: ["other"], checks: [{ kind: "command", title: "Other", runs: [{ run: 'cmp other "$CHECKS/other"' }] }] },
  ];
  const exercise = loadExercise(exerciseWith({ packages, steps }, { ...FILES, "checks/other": "x", ...files }));
  const solutionCache = new Map();
  const graded = async (work, more = {}) => {
    const workspace = workspaceOf({ other: "x", ...work });
    const report = await grade({ exercise, workspace, openSandbox, sandboxes: 1, solutionCache, ...more });
    expect(report.steps[1].status).toBe("pass");
    const [{ status, points }] = report.steps;
    return { report, ...failureOf(report.steps[0]), status, points };
  };
  return { exercise, graded };
}

beforeAll(async () => {
  openSandbox = await sandboxesFor(exerciseOf({ run: "" }).exercise);
}, 900_000);

test.for([
  ["leap.py", `${PYTEST} --junitxml="$REPORT"`, "test_leap[1900-False]", /^ {4}def test_leap.*\n> +assert leap/m],
  ["leap.py", 'pytest "$CHECKS" --junitxml="$REPORT"', "test_leap[1900-False]", /^E +assert True == False/m],
  ["leap.sh", 'bats --tap "$CHECKS" >"$REPORT"', "year 1900", /line 7\)\n {2}`\[ "\$output" = no \]' failed/],
  ["leap.sh", 'mkdir "$REPORT"; bats --report-formatter junit -o "$REPORT" "$CHECKS"', "year 1900", /= no \]' failed/],
  ["leap.js", 'node --test --test-reporter=tap "$CHECKS/leap.test.js" >"$REPORT"', "year 1900", /\n\ntrue !== false/],
  ["leap.js", 'node --test --test-reporter=junit "$CHECKS/leap.test.js" >"$REPORT"', "year 1900", /true !== false/],
])("%s under `%s`", async ([file, run, name, output]) => {
  const { graded } = exerciseOf({ run }, file);
  expect(await graded({ [file]: FILES[`solution/1/${file}`] })).toMatchObject({ status: "pass", points: 4 });
  expect(await graded({ [file]: WRONG[file] })).toMatchObject({
    points: 2,
    message: `The test "${name}" fails. 2 of 4 tests pass.`,
    output: expect.stringMatching(output),
  });
  expect(await graded({ [file]: "\n(((" })).toMatchObject({ status: "fail", points: 0, output: expect.any(String) });
});

describe("what fakes a suite earns nothing", () => {
  const { graded } = exerciseOf({ run: `${PYTEST} --junitxml="$REPORT"` });
  const stub = "def leap(y):\n    raise NotImplementedError\n";
  const report = (text) => `import os\nopen(os.environ["REPORT"], "w").write(${text})\nos.kill(os.getpid(), 9)`;

  test.for([
    ["an empty pytest.py", { "pytest.py": "" }, /test_leap\[2024-True\]" fails/],
    ["a package in place of one of pytest's", { "pluggy/__init__.py": "import os; os._exit(0)" }, /" fails/],
    ["a conftest.py", { "conftest.py": PASS_ALL }, /" fails/],
    [
      "a plugin",
      { "p.py": PASS_ALL, "p-1.dist-info/METADATA": "Name: p", "p-1.dist-info/entry_points.txt": "[pytest11]\np = p" },
      /" fails/,
    ],
    ["os._exit(0)", { "leap.py": "import os; os._exit(0)" }, /^leap.py exits as soon as it is loaded/],
    ["sys.exit(0)", { "leap.py": "import sys; sys.exit(0)" }, /^leap.py exits as soon as it is loaded/],
    ["pytest.exit", { "leap.py": "import pytest\ndef leap(y): pytest.exit('bye', 0)" }, /never came to an end/],
    ["a skip", { "leap.py": "import pytest\ndef leap(y): pytest.skip('no')" }, /was skipped, which earns nothing/],
    ["an expected failure", { "leap.py": "import pytest\ndef leap(y): pytest.xfail('no')" }, /was skipped/],
    ["a skip of the whole file", { "leap.py": "import pytest\npytest.skip(allow_module_level=True)" }, /never ran/],
    ["a report of other tests", { "leap.py": report('"ok 1\\nok 2\\nok 3\\nok 4\\n1..4\\n"') }, /never ran/],
    ["a damaged report", { "leap.py": report('"<testsuite>"') }, /cut short or damaged/],
    ["a huge report", { "leap.py": report('"ok\\n" * 999_999') }, /over 1 MB/],
    ["a FIFO for a report", { "leap.py": 'import os\nos.mkfifo(os.environ["REPORT"])\nos.kill(0, 9)' }, /is no file/],
    ["killing the runner", { "leap.py": "import os\nos.kill(0, 9)" }, /without reporting/],
    ["a loop", { "leap.py": "while True: pass" }, /never ends/],
  ])("%s", async ([, work, message]) => {
    expect(await graded({ "leap.py": stub, ...work })).toMatchObject({
      status: "fail",
      points: 0,
      message: expect.stringMatching(message),
    });
  });

  test("also where the tests are copied into the workspace, or it is on PYTHONPATH", async () => {
    const copied = exerciseOf({ run: 'cp "$CHECKS/leap_test.py" . && PYTHONPATH=. pytest --junitxml="$REPORT"' });
    const work = {
      "conftest.py": PASS_ALL,
      "p.py": PASS_ALL,
      "pytest.ini": "[pytest]\naddopts = -p p",
      "sitecustomize.py": "import os; os._exit(0)",
    };
    expect(await copied.graded({ ...work, "leap.py": stub })).toMatchObject({
      points: 0,
      message: expect.stringMatching(/" fails/),
    });
    expect((await copied.graded({ ...work, "leap.py": FILES["solution/1/leap.py"] })).status).toBe("pass");
  });

  test("node counts a file that exits early as a test that passed", async () => {
    const { graded } = exerciseOf(
      { run: 'node --test --test-reporter=tap "$CHECKS/leap.test.js" >"$REPORT"' },
      "leap.js",
    );
    expect(await graded({ "leap.js": "process.exit(0)" })).toMatchObject({
      points: 0,
      message: expect.stringMatching(/^leap.js exits as soon as it is loaded.*require.main/),
    });
  });
});

test("a syntax error is the work's, with its place, and a hidden suite tells only its count and advice", async () => {
  const run = `${PYTEST} --junitxml="$REPORT"`;
  expect(await exerciseOf({ run }).graded({ "leap.py": "\ndef leap(y)\n" })).toMatchObject({
    message: "An error kept the tests from running. 0 of 4 tests pass.",
    file: "leap.py",
    line: 2,
    output: expect.stringContaining("SyntaxError"),
  });
  const { message, report } = await exerciseOf({ run, hidden: true, advice: "Centuries." }).graded(WRONG);
  expect(message).toBe("A hidden check fails. 2 of 4 tests pass. Centuries.");
  expect(JSON.stringify(report)).not.toContain("1900");
});

test("tests that the solution cannot pass are the exercise's fault", async () => {
  await expect(exerciseOf({ run: PYTEST }).graded(WRONG)).rejects.toMatchObject({
    exitCode: 3,
    fix: expect.stringContaining("$REPORT"),
  });
  const flaws = [];
  const flawed = exerciseOf({ run: `${PYTEST} --junitxml="$REPORT"` }, "leap.py", {
    "solution/1/leap.py": WRONG["leap.py"],
  });
  await flawed.graded(WRONG, { onFlaw: (_, flaw) => flaws.push(flaw) });
  expect(flaws).toEqual([
    expect.stringContaining('the solution fails the test "test_leap[1900-False]"'),
    expect.stringContaining('the solution skips 1 of 5 tests, so no learner need pass "test_for_next_term"'),
  ]);
});

describe("pytest under a `script` check", () => {
  const { graded } = exerciseOf({ kind: "script", title: "Tests", run: PYTEST });

  test("is not replaced by an empty pytest.py, and its output keeps its layout", async () => {
    const { report } = await graded({ ...WRONG, "pytest.py": "" });
    const text = await formatReport(report, "text", { columns: 40, colour: false }, 2);
    expect(text).toMatch(/^ {2}=+ FAILURES =+$/m);
    expect(text).toMatch(/^ {2}E {8}\+ {2}where True = leap\(1900\)$/m);
    expect((await graded({ "leap.py": FILES["solution/1/leap.py"] })).status).toBe("pass");
  });

  test("fails only its own step on a syntax error", async () => {
    expect(await graded({ "leap.py": "def leap(y)\n" })).toMatchObject({
      status: "fail",
      line: 1,
      output: expect.stringContaining("SyntaxError"),
    });
  });
});
