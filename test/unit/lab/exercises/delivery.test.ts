import { join } from "node:path";
import { expect, test } from "vitest";
import { digestOf, fileEntry, overlay } from "#common/workspace/workspace.js";
import { exerciseOf, loadExercise } from "#grader/exercise/exercise.js";
import { deliveryFor } from "#lab/exercises/delivery.js";
import { ROOT } from "#support/folders.js";

const original = loadExercise(join(ROOT, "templates/shell"));

/** Null deletes. */
function changed(workspace, files) {
  const kept = [...workspace].filter(([path]) => files[path] !== null);
  const written = Object.entries(files).flatMap(([path, text]) => (text === null ? [] : [[path, fileEntry(text)]]));
  return overlay(new Map(kept), new Map(written));
}

const edited = exerciseOf(
  changed(original.content, {
    "lessons/en/0.md": "new",
    "lessons/en/1.md": "new",
    "lessons/en/2.md": null,
    "scaffold/logs/app.log": "new",
    "scaffold/data/more.log": "new",
    "scaffold/notes": "new",
  }),
  original.folder,
);
const pathsOf = ({ added, removed }) => ({ added: [...added.keys()], removed: [...removed.keys()].sort() });

test("a delivery renews untouched lessons, adds new starter files, and overwrites nothing else", () => {
  const workspace = changed(original.scaffold, { "lessons/1.md": "my own", notes: "my own" });
  const delivery = deliveryFor(workspace, original.scaffold, edited.scaffold);
  expect(pathsOf(delivery)).toEqual({
    added: ["data", "data/more.log", "lessons/0.md"],
    removed: ["lessons/0.md", "lessons/2.md"],
  });
  expect(digestOf(deliveryFor(delivery.result, original.scaffold, edited.scaffold).result)).toBe(
    digestOf(delivery.result),
  );
});

test("a file that the learner deleted stays deleted, and nothing is put under a link", () => {
  const workspace = changed(edited.scaffold, { "logs/app.log": null, notes: null, "data/more.log": null });
  workspace.set("data", { ...fileEntry("/etc"), type: "symlink" });
  expect(pathsOf(deliveryFor(workspace, original.scaffold, edited.scaffold)).added).toEqual(["notes"]);
  expect(pathsOf(deliveryFor(workspace, edited.scaffold, edited.scaffold)).added).toEqual([]);
});
