import fc from "fast-check";
import { expect, test } from "vitest";
import { parseNotes } from "#grader/kinds/program/notes.js";

const SEEDED = { seed: 17, numRuns: 200 };
const notesOf = (lines, wasStopped = true) =>
  parseNotes(lines.map((fields) => `${fields.join("\t")}\n`).join(""), wasStopped);

test("the open test is the one that began and did not end", () =>
  fc.assert(
    fc.property(fc.uniqueArray(fc.stringMatching(/^[\w :[\]]+$/), { minLength: 1 }), fc.boolean(), (names, hangs) => {
      const lines = names.flatMap((name, at) => [
        ["begin", 7, name, name, 100 + at],
        ["end", 7, name],
      ]);
      const { open, begun } = notesOf([["start", 100], ...(hangs ? lines.slice(0, -1) : lines)]);
      expect(begun).toEqual(names.map((name, seconds) => ({ key: name, name, seconds })));
      expect(open).toEqual(hangs ? begun.at(-1) : undefined);
    }),
    SEEDED,
  ));

test("of several it is the innermost, in the process that has waited longest", () => {
  const begin = (pid, name, time) => ["begin", pid, name, name, time];
  expect(notesOf([begin(1, "outer", 1), begin(1, "inner", 2), begin(2, "other", 3)]).open.name).toBe("inner");
});

test("a test of bats is open only in a run that was stopped, and before the next file", () => {
  const next = ["next", "1 key", "test_it-27s_a-2d5fb", "1,5"];
  expect(notesOf([next]).open).toEqual({ key: "1 key", name: "it's a_b", seconds: 1.5 });
  expect(notesOf([next], false).open).toBeUndefined();
  expect(notesOf([next, ["next", "", "", 2]]).open).toBeUndefined();
});

test("whatever the work writes there is read without an error", () => {
  const field = fc.oneof(fc.constantFrom("start", "exit", "begin", "end", "next", "1:2:/a"), fc.string());
  fc.assert(
    fc.property(fc.array(fc.array(field)), (lines) => void notesOf(lines)),
    SEEDED,
  );
});
