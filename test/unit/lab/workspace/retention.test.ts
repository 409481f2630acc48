import { expect, test } from "vitest";
import { BUDGET_BYTES, KEPT, surplus } from "#lab/workspace/retention.js";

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
