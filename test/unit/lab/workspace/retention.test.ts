import { expect, test } from "vitest";
import { digestOf } from "#common/workspace/workspace.js";
import { scaffoldOf } from "#grader/exercise/exercise.js";
import { ownAttempt } from "#lab/model/open-attempt.js";
import { recordWork } from "#lab/workspace/record.js";
import { markPending, markReplaced } from "#lab/workspace/replace.js";
import { BUDGET_BYTES, KEPT, prune, surplus } from "#lab/workspace/retention.js";
import { withFirstRelease } from "#support/first-release.js";
import { newState } from "#support/state.js";

/** Newest first, as the store lists them. */
const snapshotsFor = (reasons) =>
  reasons.map((reason, index) => ({ id: String(index + 1), digest: `d${index}`, reason, exercise: "x" })).reverse();
const idsOf = (snapshots) => snapshots.map(({ id }) => id);

test("grades push out neither the snapshot from before a reset nor a protected one", () => {
  const snapshots = snapshotsFor(["reset", ...Array(KEPT.grade + 3).fill("grade")]);
  expect(
    idsOf(
      surplus(
        snapshots,
        ({ id }) => id === "3",
        () => 1,
      ),
    ),
  ).toEqual(["4", "2"]);
});

test("restoring one old snapshot after another does not push out the work from before the first", () => {
  const all = snapshotsFor([...Array(KEPT.restore).fill("grade"), ...Array(KEPT.restore + 1).fill("restore")]);
  const latestWork = String(KEPT.restore + 1);
  const snapshots = all.map((each) =>
    each.id > KEPT.restore + 1 ? { ...each, digest: `d${each.id % KEPT.restore}` } : each,
  );
  const dropped = idsOf(
    surplus(
      snapshots,
      () => false,
      () => 1,
    ),
  );
  expect(dropped).toHaveLength(1);
  expect(dropped).not.toContain(latestWork);
});

test("over the byte budget, the oldest snapshots of grades go first, and protected ones cost nothing", () => {
  const snapshots = snapshotsFor(["grade", "reset", "grade", "grade", "grade"]);
  expect(
    idsOf(
      surplus(
        snapshots,
        ({ id }) => id === "1",
        () => BUDGET_BYTES / 2,
      ),
    ),
  ).toEqual(["4", "3"]);
});

const firstReleasePod = () => ownAttempt(withFirstRelease(newState()).openApp(), "default");

/** The scaffold and one more file, as a reading finds them. */
function workWith(attempt, text) {
  const workspace = new Map(scaffoldOf(attempt.exercise()));
  const file = [...workspace.values()].find(({ type }) => type === "file");
  return { workspace: workspace.set("notes.txt", { ...file, data: Buffer.from(text) }), skipped: [] };
}

test("the first release's snapshots outlive any number of later ones", async () => {
  const attempt = firstReleasePod();
  const [first] = attempt.snapshots.list();
  // No record names this one, so only its age protects it.
  const { workspace } = workWith(attempt, "old");
  const unnamed = await attempt.snapshots.add(workspace, { ...first, id: "2", digest: digestOf(workspace) });
  for (let count = 0; count <= KEPT[first.reason]; count++)
    await recordWork(attempt, workWith(attempt, String(count)), first.reason);
  prune(attempt);
  expect(attempt.snapshots.list().slice(KEPT[first.reason])).toEqual([unnamed, first]);
});

test.for([
  ["reset", false],
  ["restore", true],
])("what a %s wrote, unchanged and with no snapshot named, is saved as work: %s", async ([by, isSaved]) => {
  const attempt = firstReleasePod();
  const found = workWith(attempt, "mine");
  await markPending(attempt, { by, workspace: found.workspace, solved: [] });
  markReplaced(attempt);
  expect((await recordWork(attempt, found, "grade")).snapshot !== undefined).toBe(isSaved);
});
