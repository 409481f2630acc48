import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { digestOf, fileEntry, overlay } from "#common/workspace/workspace.js";
import { exerciseOf, loadExercise } from "#grader/exercise/exercise.js";
import { deliveryFor, nextHandouts } from "#lab/exercises/delivery.js";
import { moveOf } from "#lab/publishing/publish.js";
import { keptOf } from "#lab/publishing/regrade-moves.js";
import { score } from "#lab/scoring/score.js";
import { isGraded, points } from "#lab/scoring/timeline.js";
import { snapshotsThatCount } from "#lab/workspace/retention.js";
import { ROOT } from "#support/folders.js";

const stepsOf = (ids) => ids.map((id) => ({ id, points: 1 }));
const STEPS = ["a", "b", "c"];
const MARKS = { P: { status: "pass" }, G: { status: "pass", given: true }, F: { status: "fail" } };
const at = (minute) => new Date(minute * 60_000).toISOString();
const PERIODS = [
  { end: at(10), share: 1 },
  { end: at(20), share: 0.5 },
];

/** A mark for each step; a space for one that was not graded. */
const verdicts = (marks) =>
  [...marks].flatMap((mark, index) => (mark === " " ? [] : [{ id: STEPS[index], given: false, ...MARKS[mark] }]));
const submission = (minute, marks) => ({
  id: minute,
  takenAt: at(minute),
  digest: `d${minute}`,
  snapshot: String(minute),
  verdicts: verdicts(marks),
});
const factsOf = (submissions, { adjustments = [], ...policy } = {}) => ({
  id: "ann",
  submissions,
  adjustments,
  policy: { steps: stepsOf(STEPS), counts: "best", periods: PERIODS, ...policy },
});

test("a move counts lateness and given steps, and an override holds the points still", () => {
  const submissions = [submission(5, "PF "), submission(15, "PPG")];
  const regraded = ["FPF", "PPG"].map((marks, index) => ({ submission: submissions[index], steps: verdicts(marks) }));
  const steps = [
    { id: "a", number: 1, before: 1, after: 0.5 },
    { id: "b", number: 2, before: 0.5, after: 1 },
  ];
  expect(moveOf(factsOf(submissions), regraded)).toEqual({
    id: "ann",
    before: 1.5,
    after: 1.5,
    overridden: false,
    steps,
  });
  const adjustments = [{ kind: "override", points: 3 }];
  expect(moveOf(factsOf(submissions, { adjustments }), regraded)).toMatchObject({ after: 3, overridden: true, steps });
});

test("a submission that came after the preview still counts", () => {
  const submissions = [submission(1, "PFF"), submission(2, "PFF")];
  expect(moveOf(factsOf(submissions), [{ submission: submissions[0], steps: verdicts("FFF") }])).toBeUndefined();
});

test("lost work keeps its verdicts, but for a removed step, and the points that rest on it are named", () => {
  const submissions = [submission(1, "PPP"), submission(2, "FFF"), submission(3, "PFF")];
  const regraded = [
    { submission: submissions[0], loss: "import" },
    { submission: submissions[1], loss: "gone" },
    { submission: submissions[2], steps: verdicts("PF") },
  ];
  const facts = factsOf(submissions, { steps: stepsOf(["a", "b"]) });
  expect(moveOf(facts, regraded)).toMatchObject({ before: 3, after: 2, steps: [{ id: "c", number: undefined }] });
  expect(keptOf(facts, regraded)).toEqual({ id: "ann", submissions: { import: 1, gone: 1 }, steps: [2] });
});

const histories = fc
  .array(fc.string({ unit: fc.constantFrom(..."PGF "), minLength: 3, maxLength: 3 }), { maxLength: 12 })
  .map((all) => all.map((marks, index) => submission(2 * index + 1, marks)));
const countings = fc.constantFrom("best", "last");

test("points stand, whichever steps are added, moved or removed", () => {
  const edits = fc.shuffledSubarray([...STEPS, "new"], { minLength: 1 });
  fc.assert(
    fc.property(histories, countings, edits, (submissions, counts, stepIds) => {
      const after = score(submissions, [], { steps: stepsOf(stepIds), counts, periods: PERIODS });
      expect(after.points).toBe(score(submissions, [], { steps: stepsOf(STEPS), counts, periods: PERIODS }).points);
      expect(after.points).toBeLessThanOrEqual(after.possible);
    }),
    { seed: 1 },
  );
});

test("every point, in each period and by either counting, has a protected snapshot that earns it", () => {
  fc.assert(
    fc.property(histories, countings, (submissions, counts) => {
      const kept = snapshotsThatCount(submissions, PERIODS);
      const policy = { steps: stepsOf(STEPS), counts, periods: PERIODS };
      const fromKept = score(
        submissions.filter(({ snapshot }) => kept.has(snapshot)),
        [],
        policy,
      );
      for (const [step, earned] of score(submissions, [], policy).stepPoints.entries())
        expect(fromKept.stepPoints[step]).toBeGreaterThanOrEqual(earned);
    }),
    { seed: 1 },
  );
});

test("work that only a delivery has changed is still graded, also once it is restored", () => {
  const submissions = [submission(1, "PPF")];
  const work = { digest: "delivered", sameAs: ["d1"], given: [], takenAt: at(2) };
  expect(isGraded(submissions, STEPS, work)).toBe(true);
  expect(points(submissions, STEPS, "last", { by: "restore", at: at(3), ...work })).toEqual([1, 1, 0]);
});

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
const handouts = nextHandouts(edited, nextHandouts(original));
const pathsOf = ({ added, removed }) => ({ added: [...added.keys()], removed: [...removed.keys()].sort() });

test("a delivery renews untouched lessons, adds new starter files, and overwrites nothing else", () => {
  const workspace = changed(original.scaffold, { "lessons/1.md": "my own", notes: "my own" });
  const delivery = deliveryFor(workspace, 0, edited, handouts);
  expect(pathsOf(delivery)).toEqual({
    added: ["data", "data/more.log", "lessons/0.md"],
    removed: ["lessons/0.md", "lessons/2.md"],
  });
  expect(digestOf(deliveryFor(delivery.result, 0, edited, handouts).result)).toBe(digestOf(delivery.result));
});

test("a file that the learner deleted stays deleted, and nothing is put under a link", () => {
  const workspace = changed(edited.scaffold, { "logs/app.log": null, notes: null, "data/more.log": null });
  workspace.set("data", { ...fileEntry("/etc"), type: "symlink" });
  expect(pathsOf(deliveryFor(workspace, 0, edited, handouts)).added).toEqual(["notes"]);
  expect(pathsOf(deliveryFor(workspace, handouts.edition, edited, handouts)).added).toEqual([]);
});
