import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { parse, stringify } from "yaml";
import { copyFileOf, lockCopy } from "#lab/exercises/version.js";
import { beginServing, moveSource, served } from "#lab/pods/served-exercises.js";
import { ROOT } from "#support/folders.js";

let [scratch, folder] = ["", ""];

beforeEach(async () => {
  scratch = mkdtempSync(join(tmpdir(), "lab-served-"));
  folder = join(scratch, "logs");
  cpSync(join(ROOT, "templates/shell"), folder, { recursive: true });
  vi.stubEnv("LAB_HOME", join(scratch, "home"));
  await beginServing(folder, folder);
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(scratch, { recursive: true });
});

const now = () => served(folder, { fresh: true });
const ids = () => now().exercise.steps.map(({ id }) => id);

function replace(path, old, text) {
  writeFileSync(join(folder, path), readFileSync(join(folder, path), "utf8").replace(old, text));
}

function editSteps(change) {
  const definition = parse(readFileSync(join(folder, "exercise.yaml"), "utf8"));
  writeFileSync(join(folder, "exercise.yaml"), stringify({ ...definition, steps: change(definition.steps) }));
}

const NEW_STEP = { title: "Take notes", work: ["notes"], checks: [{ kind: "file", path: "notes", lines: ["done"] }] };

test.each([
  ["a wrong key", () => replace("exercise.yaml", "work:", "wrok:"), /exercise\.yaml:9: the key `wrok`/],
  ["a new name", () => replace("exercise.yaml", "name: logs", "name: other"), /exercise\.yaml:3: the name/],
  ["a step without a lesson", () => editSteps((steps) => [...steps, NEW_STEP]), /lessons\/en\/3\.md is missing/],
  ["broken hints", () => writeFileSync(join(folder, "hints/en.yaml"), "1: [\n"), /hints\/en\.yaml:\d+/],
  ["a folder that is gone", () => rmSync(folder, { recursive: true }), /is gone/],
])("after %s, the last good version serves", (_, spoil, message) => {
  replace("exercise.yaml", "Reading a log", "Reading logs");
  const good = now().exercise;
  expect(good.title).toBe("Reading logs from the shell");
  spoil();
  expect(now()).toMatchObject({
    exercise: { digest: good.digest },
    refusal: { message: expect.stringMatching(message) },
  });
});

test("a repaired edit serves", () => {
  editSteps((steps) => [...steps, NEW_STEP]);
  expect(ids()).toEqual(["1", "2"]);
  writeFileSync(join(folder, "lessons/en/3.md"), "# Take notes\n");
  expect(ids()).toEqual(["1", "2", "3"]);
  expect(now().refusal).toBeUndefined();
});

test("a state folder that has moved serves its copy, and misses no folder", () => {
  const { digest } = now().exercise;
  rmSync(folder, { recursive: true });
  renameSync(join(scratch, "home"), join(scratch, "elsewhere"));
  vi.stubEnv("LAB_HOME", join(scratch, "elsewhere"));
  expect(now()).toMatchObject({ exercise: { digest }, refusal: undefined });
});

test("the source moves, and the reference stays", async () => {
  const moved = join(scratch, "moved");
  renameSync(folder, moved);
  writeFileSync(join(moved, "lessons/en/1.md"), "# Moved\n");
  await moveSource(folder, moved);
  expect(now().refusal).toBeUndefined();
  expect(String(now().exercise.scaffold.get("lessons/1.md").data)).toBe("# Moved\n");
});

test("while another process changes the copy, an edit waits", () => {
  const unlock = lockCopy(folder);
  editSteps((steps) => steps.slice(1));
  expect(ids()).toEqual(["1", "2"]);
  unlock();
  expect(ids()).toEqual(["2"]);
});

test("a damaged copy is read from its second, and a newer format is refused", () => {
  rmSync(folder, { recursive: true });
  writeFileSync(copyFileOf(folder), "{");
  expect(ids()).toEqual(["1", "2"]);
  writeFileSync(copyFileOf(folder), '{"format": 2}');
  expect(now).toThrow(/format 2/);
});

test("steps without ids keep theirs through moves, insertions, removals and returns", () => {
  writeFileSync(join(folder, "lessons/en/3.md"), "# Third\n");
  let removed = [];
  const edits = [
    [(steps) => steps.toReversed(), ["2", "1"]],
    [(steps) => [NEW_STEP, ...steps], ["1-2", "2", "1"]],
    [(steps) => steps.toReversed().map((step) => ({ ...step, title: `${step.title}!` })), ["1", "2", "1-2"]],
    [
      (steps) => {
        removed = steps.slice(0, 1);
        return steps.slice(1);
      },
      ["2", "1-2"],
    ],
    [(steps) => [...steps, ...removed], ["2", "1-2", "1"]],
    [(steps) => steps.map((step, index) => ({ id: `named-${index}`, ...step })), ["2", "1-2", "1"]],
    [([first, ...rest]) => [...rest, { ...NEW_STEP, title: "Rewritten", id: first.id }], ["1-2", "1", "2"]],
  ];
  for (const [change, expected] of edits) {
    editSteps(change);
    expect(ids()).toEqual(expected);
  }
});
