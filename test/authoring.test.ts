import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { InputError } from "../dist/common/errors.js";
import { readDocument } from "../dist/grader/exercise/document.js";
import { exerciseSchema } from "../dist/grader/exercise/schema.js";
import { bundledExercises } from "../dist/lab/pods/exercises.js";
import { newLab, ROOT, scratchFolder } from "./support/lab.js";

const lab = newLab();
const scratch = scratchFolder();
const folder = join(scratch, "logs");
const template = readFileSync(join(ROOT, "exercise-template/exercise.yaml"), "utf8");
const read = (text) => readDocument("exercise.yaml", text, exerciseSchema);
beforeAll(() => lab.ok("exercise", "new", folder));

/** A copy of the new exercise, with files rewritten. */
function changed(name, edits) {
  const copy = join(scratch, name);
  cpSync(folder, copy, { recursive: true });
  for (const [path, edit] of Object.entries(edits))
    writeFileSync(join(copy, path), edit(readFileSync(join(copy, path), "utf8")));
  return copy;
}

test("a new exercise is sound, and is the example in the docs", async () => {
  expect(await lab.ok("exercise", "verify", folder)).toContain("logs: 7 of 7 claims hold");
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/authoring.md"), "utf8"));
  expect(template).toContain(example);
  expect(JSON.parse(readFileSync(join(folder, "exercise.schema.json"), "utf8")).required).toEqual([
    "format",
    "name",
    "title",
    "steps",
  ]);
  expect((await lab.run(["exercise", "new", folder])).exitCode).toBe(2);
});

test("it runs from any folder, with its extra packages, and holds its pod", async () => {
  const withPackage = changed("packaged", {
    "exercise.yaml": (text) => text.replace("packages: []", "packages: [bc]"),
  });
  await lab.up(withPackage);
  await lab.sh(`echo 'grep -c ^ERROR "$1" | bc' > count.sh; bash count.sh logs/app.log > count.txt`);
  expect((await lab.run(["grade"], { cwd: "/" })).stdout).toContain("logs: 1/2 passed");
  expect(await lab.run(["up", "ansplug"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("holds the exercise"),
  });
});

test("verify fails on a check that cannot fail, and on a step without hints", async () => {
  const toothless = changed("toothless", {
    "exercise.yaml": (text) =>
      `${text.slice(0, text.lastIndexOf("      - kind: command"))}      - { kind: script, title: Fine, run: "true" }\n`,
    "hints/en.yaml": (text) => text.slice(0, text.indexOf("2:")),
  });
  const { exitCode, stdout } = await lab.run(["exercise", "verify", toothless, "--no-cases"]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain("step 2 passes before it is solved");
  expect(stdout).toContain("fewer than 2 hints for step 2");
});

test("verify fails on a broken solution", async () => {
  const broken = changed("broken", { "solution/2/causes.sh": (text) => text.replace("sort -u", "cat") });
  expect(await lab.run(["exercise", "verify", broken, "--no-cases"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("step 2 does not pass"),
  });
});

test("a script that breaks is the exercise's fault, not the learner's", async () => {
  const crashing = changed("crashing", {
    "exercise.yaml": (text) =>
      text.replace("    checks:\n", "    checks:\n      - { kind: script, title: Odd, run: nosuch }\n"),
  });
  const result = await lab.run(["grade", "--exercise", crashing, "--from", join(crashing, "solution/1")]);
  expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('own check "Odd" broke') });
});

test.for([
  ["    checks:", "    chekcs:", "exercise.yaml:12: the key `chekcs` is not known here.", "Did you mean `checks`?"],
  ["kind: file", "kind: fiel", "exercise.yaml:30: `kind` is not valid.", "Choose from file, command"],
  ['lines: ["3"]', "lines: [3]", "exercise.yaml:32: `lines` has the wrong type.", "in quotes"],
  ['lines: ["3"]', "json: {$lenght: 3}", "exercise.yaml:32: `json` is not valid.", "$lenght is no operator"],
  ["format: 1", "format: 2", "exercise.yaml:2: `format` is not valid.", "format: 1"],
  ["    solve:", "\tsolve:", "exercise.yaml:10:", "indent with spaces"],
])("writing %j wrongly is reported with its line and fix", ([right, wrong, message, fix]) => {
  expect(() => read(template.replace(right, wrong))).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message), fix: expect.stringContaining(fix) }),
  );
});

test.for([
  [["count", "count"], "exercise.yaml:6:"],
  [[2, undefined], "exercise.yaml:5:"],
  [["7", 7], "exercise.yaml:6:"],
])("the step ids %j are refused as duplicates", ([ids, place]) => {
  const steps = ids.map(
    (id) => `  - ${JSON.stringify({ id, title: "t", work: ["a"], checks: [{ kind: "file", path: "a" }] })}`,
  );
  expect(() => read(["format: 1", "name: a", "title: t", "steps:", ...steps].join("\n"))).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(place),
      fix: expect.stringContaining("steps 1 and 2 different ids"),
    }),
  );
});

test.for([
  ["rowInputs: [db, edge, web]", "rowInputs: [db, edge]", "one input for each of the `lines`"],
  ["rowInputs: [db, edge, web]", "rowInputs: [db, edge, web], tag: x", "without `inputs`, `tag` and `altered`"],
  ["words: [reserved, free]", "words: [reserved, free], values: [a]", "only for a filter or lookup"],
])("a replay with %j miswritten is refused", ([right, wrong, fix]) => {
  const text = readFileSync(join(ROOT, "exercises/ansplug/exercise.yaml"), "utf8");
  expect(() => read(text.replace(right, wrong))).toThrow(
    expect.objectContaining({ fix: expect.stringContaining(fix) }),
  );
});

test("however exercise.yaml is damaged, it is read or refused with a line", () => {
  fc.assert(
    fc.property(fc.nat(template.length), fc.nat(30), fc.string({ maxLength: 4 }), (at, cut, inserted) => {
      try {
        expect(read(template.slice(0, at) + inserted + template.slice(at + cut)).format).toBe(1);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(/^exercise\.yaml:\d+: /);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(read(template.replaceAll("\n", "\r\n"))).toEqual(read(template));
});

test("no source file knows any one exercise", async () => {
  expect((await lab.json("exercise", "list")).exercises.map(({ name }) => name)).toEqual(bundledExercises());
  const sources = ["lab", "grader"].flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true }).map((path) => join(ROOT, top, path)),
  );
  const knowing = sources.filter(
    (file) => file.endsWith(".ts") && bundledExercises().some((name) => readFileSync(file, "utf8").includes(name)),
  );
  expect(knowing).toEqual([]);
});
