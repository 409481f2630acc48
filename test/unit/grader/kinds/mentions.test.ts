import { expect, test } from "vitest";
import { mentionedBy, reachOf, takesAll } from "#grader/kinds/checks-folder/mentions.js";
import { workspaceOf } from "#support/workspaces.js";

const folder = workspaceOf({
  "run.py": "def fail():\n    import report",
  "report.py": 'open("words.txt")',
  "words.txt": "a",
  "leap.json": "1",
  "case1.txt": "1",
  "big/one.txt": "1",
});

test.for([
  ['python3 "$CHECKS/run.py"', ["run.py"]],
  ["from report import fail", ["report.py"]],
  ["from leap import is_leap", []],
  ["# a big report", []],
  ['HERE / "big"', ["big/one.txt"]],
  ["ls $CHECKS/big", ["big/one.txt"]],
  ['f"case{number}.txt"', ["case1.txt"]],
])("%s mentions %j", ([text, paths]) => expect([...new Set(mentionedBy(folder, text))]).toEqual(paths));

test("mentions are followed, up to an end", () => {
  expect([...reachOf(folder, ["run.py"])]).toEqual(["run.py", "report.py", "words.txt"]);
  expect([...reachOf(folder, ["run.py"], new Set(["report.py"]))]).toEqual(["run.py", "report.py"]);
});

test.for([
  ['bats "$CHECKS"', true],
  ['cp "$CHECKS"/* .', true],
  ["cp -r $CHECKS/. .", true],
  ['pytest "$CHECKS/a_test.py"', false],
  ['pytest "$CHECKS"/tests', false],
])("`%s` takes the whole folder: %s", ([text, answer]) => expect(takesAll(text)).toBe(answer));
