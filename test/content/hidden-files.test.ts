import { expect, test } from "vitest";
import { newLab } from "#support/lab.js";
import { programExercise } from "#support/programs.js";

const RIGHT = "def double(n): return 2 * n\n";
/** Fails with every line of the sandbox's files that has the word. */
const PEEK = `import subprocess
def double(n):
    raise Exception("saw " + repr(subprocess.run("grep -rsaoh 'SECRE[T]' /run /tmp /var/tmp /root /dev/shm; echo .", shell=True, capture_output=True).stdout))
`;
const testOf = (name, cases) =>
  `from double import double\ndef test_${name}():\n    for n in ${cases}: assert double(n) == 2 * n\n`;
const FILES = {
  "solution/1/double.py": RIGHT,
  "checks/conftest.py": "import pytest\n@pytest.fixture\ndef more(): return open(__file__ + '/../extra.txt')\n",
  "checks/extra.txt": "SECRET",
  "checks/helper.py":
    "import glob, os\ndef numbers(part): return [int(open(f).read().split()[0]) for f in glob.glob(os.path.dirname(__file__) + f'/data/{part}*')]\n",
  "checks/data/a1.txt": "1",
  "checks/data/b1.txt": "2 SECRET",
  "checks/oracle.py": "MORE = [3] # SECRET",
  "checks/open_test.py": `# See also unseen_test.py\nfrom helper import numbers\n${testOf("open", "numbers('a')")}`,
  "checks/unseen_test.py": `# SECRET\nfrom helper import numbers\nfrom oracle import MORE\n${testOf("unseen", "numbers('b') + MORE")}`,
  "checks/unseen_test.py~": "SECRET",
  "checks/try.py":
    "import sys\nfrom helper import numbers\nfrom double import double\nfor n in numbers(sys.argv[1]): assert double(n) == 2 * n\n",
};
const suite = (what) => ({ kind: "suite", run: `python3 -m pytest ${what} --junitxml="$REPORT"` });
const script = (part) => ({ kind: "script", run: `python3 "$CHECKS/try.py" ${part}` });
const command = (part) => ({ kind: "command", runs: [{ run: `PYTHONPATH=. python3 "$CHECKS/try.py" ${part}` }] });

test.for([
  ["suites that name their files", suite('"$CHECKS/open_test.py"'), suite('"$CHECKS/unseen_test.py"')],
  ["suites of the whole folder", suite('"$CHECKS" -k "not unseen"'), suite('"$CHECKS" -k unseen')],
  ["scripts", script("a"), script("b")],
  ["commands", command("a"), command("b")],
])("%s: a visible check has its own files, and none of the hidden one before it", async ([, visible, hidden]) => {
  const { graded, solution } = programExercise([{ ...hidden, hidden: true }, visible], FILES);
  expect((await graded(solution)).status).toBe("pass");
  const { report, points } = await graded({ "double.py": PEEK });
  expect(points).toBe(0);
  expect(JSON.stringify(report)).toContain("saw b'.");
});

test("verify fails a file with both kinds of test, and tests that the solution skips", async () => {
  const files = {
    "solution/1/double.py": RIGHT,
    "checks/both_test.py": testOf("open", "[1]") + testOf("unseen", "[2]"),
    "checks/more.bats": `@test "first" { true; }\n@test "second" {\n  [[ $ALL ]] || skip\n}\n`,
  };
  const checks = [
    suite('"$CHECKS/both_test.py" -k open'),
    { ...suite('"$CHECKS/both_test.py" -k unseen'), hidden: true },
    { kind: "suite", run: 'bats --tap "$CHECKS" >"$REPORT"' },
  ];
  const { exitCode, stdout } = await newLab().run(["exercise", "verify", programExercise(checks, files).folder]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/FAIL hidden checks.*\n.*checks\/both_test.py serves both/);
  expect(stdout).toContain('the solution skips 1 of 2 tests, so no learner need pass "second"');
});

test("verify only tells of a helper that both use", async () => {
  const { folder } = programExercise([script("a"), { ...script("b"), hidden: true }], FILES);
  expect(await newLab().ok("exercise", "verify", folder, "--quick")).toContain(
    "checks/helper.py and checks/try.py serve both",
  );
});
