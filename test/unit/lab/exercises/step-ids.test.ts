import { expect, test } from "vitest";
import { loadExercise } from "#grader/index.js";
import { identifySteps } from "#lab/exercises/step-ids.js";
import { exerciseWith } from "#support/exercises.js";

const step = (title, path = title, id) => ({ id, title, work: ["w"], checks: [{ kind: "file", path, lines: ["x"] }] });
const [A, B, C] = ["A", "B", "C"].map((title) => step(title));
const named = (id, each) => ({ ...each, id });

/** The ids of the last of these versions, each published after the one before. */
function idsAfter(...versions) {
  const earlier = [];
  for (const steps of versions) earlier.unshift(identifySteps(loadExercise(exerciseWith({ steps })), earlier));
  return earlier[0].map(({ id }) => id);
}

test.for([
  [
    "a new title",
    [
      [A, B],
      [step("New", "A"), B],
    ],
    ["1", "2"],
  ],
  [
    "other checks",
    [
      [A, B],
      [A, step("B", "other")],
    ],
    ["1", "2"],
  ],
  [
    "a step added at the end",
    [
      [A, B],
      [A, B, C],
    ],
    ["1", "2", "3"],
  ],
  [
    "ids added in place",
    [
      [A, B],
      [named("a", A), named("b", B)],
    ],
    ["1", "2"],
  ],
  [
    "ids added, and then a move",
    [
      [A, B],
      [named("a", A), named("b", B)],
      [named("b", B), named("c", C), named("a", A)],
    ],
    ["2", "c", "1"],
  ],
  [
    "a move with the old numbers as ids",
    [
      [A, B],
      [named(2, B), named(1, A)],
    ],
    ["2", "1"],
  ],
  [
    "a rewrite under the old number as id",
    [
      [A, B],
      [A, named(2, C)],
    ],
    ["1", "2"],
  ],
  ["a rewrite under the same id", [[named("a", A)], [named("a", C)]], ["a"]],
  [
    "a step with a new id, title and checks",
    [
      [A, B],
      [A, named("c", C)],
    ],
    ["1", "c"],
  ],
  ["the same in place of a step with an id", [[named("a", A)], [named("c", C)]], ["c"]],
  ["the last step removed, and brought back", [[A, B], [A], [A, B]], ["1", "2"]],
  ["the last step removed, and another added", [[A, B], [A], [A, C]], ["1", "2-2"]],
])("after %s", ([_, versions, ids]) => {
  expect(idsAfter(...versions)).toEqual(ids);
});

test.for([
  ["a move", [A, B], [B, A]],
  ["a step put in front", [A, B], [C, A, B]],
  ["the first step removed", [A, B], [B]],
  ["a new title and other checks", [A, B], [A, C]],
  ["checks that change places", [A, B], [step("A", "B"), step("B", "A")]],
  ["a move that also adds ids", [A, B], [named("b", B), named("a", A)]],
  ["ids taken away", [named("a", A)], [A]],
])("%s is in doubt, and ids are asked for", ([_, before, after]) => {
  expect(() => idsAfter(before, after)).toThrow(/it is not clear which published step/);
});
