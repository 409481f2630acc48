import type { Attempt } from "../model/attempt.js";
import { snapshotsBehindPoints } from "../scoring/outstanding.js";
import type { Snapshot, SnapshotReason } from "../store/snapshots.js";
import { ungradedSnapshots } from "./snapshots.js";

/** How many of the newest are kept for each reason, so that grades never push out a reset's. */
export const KEPT: Record<SnapshotReason, number> = {
  grade: 30,
  deadline: 100,
  reset: 10,
  restore: 10,
  purge: 10,
  upgrade: 3,
  edit: 30,
};
/** A regrade can grade only what is kept. */
const KEPT_IN_A_CLASS: typeof KEPT = { ...KEPT, grade: 500 };
/** For each pod, as stored. Protected snapshots come on top. */
export const BUDGET_BYTES = 100 << 20;

/** The snapshots to drop, of a list with the newest first. Over the budget, those of grades go first. */
export function surplus(
  snapshots: Snapshot[],
  isProtected: (snapshot: Snapshot) => boolean,
  bytesOf: (digest: string) => number,
  kept = KEPT,
): Snapshot[] {
  const paidFor = new Set(snapshots.filter(isProtected).map(({ digest }) => digest));
  const counts = new Map<string, number>();
  let spentBytes = 0;
  const isRoutine = ({ reason }: Snapshot): number => Number(reason === "grade");
  // Whoever looks through old snapshots by restoring each makes copies of them, which must not push their latest work out.
  const oldest = new Map(snapshots.map((snapshot) => [snapshot.digest, snapshot]));
  const isCopy = (snapshot: Snapshot): number =>
    Number(snapshot.reason === "restore" && oldest.get(snapshot.digest) !== snapshot);
  return snapshots
    .toSorted((left, right) => isRoutine(left) - isRoutine(right) || isCopy(left) - isCopy(right))
    .filter((snapshot) => {
      const { exercise, reason, digest } = snapshot;
      const count = (counts.get(`${exercise} ${reason}`) ?? 0) + 1;
      counts.set(`${exercise} ${reason}`, count);
      if (isProtected(snapshot)) return false;
      const bytes = paidFor.has(digest) ? 0 : bytesOf(digest);
      if (count > kept[reason] || spentBytes + bytes > BUDGET_BYTES) return true;
      spentBytes += bytes;
      paidFor.add(digest);
      return false;
    });
}

function protectedAmong(attempt: Attempt, all: Snapshot[]): (snapshot: Snapshot) => boolean {
  const { assignment, course } = attempt;
  const [records, { name }] = [attempt.records(), assignment.exercise()];
  const ids = new Set([
    ...snapshotsBehindPoints(records, assignment.policy(records)),
    attempt.podRecord().origin?.replaced,
    all[0]?.id,
  ]);
  // Only a class has exports, which grade them and so set them free.
  if (!course.isPersonal) for (const { snapshot } of ungradedSnapshots(attempt, records)) ids.add(snapshot.id);
  // The first release did not say which snapshot a result was of.
  const importedAt = records.submissions.find(({ cause }) => cause === "import")?.gradedAt ?? "";
  // Before a purge the pod may have held another exercise, whose points these records do not show.
  return ({ id, takenAt, exercise }) => ids.has(id) || takenAt <= importedAt || exercise !== name;
}

/** Call with the pod locked. */
export function prune(attempt: Attempt): void {
  const { snapshots, course } = attempt;
  const all = snapshots.list();
  const dropped = (isProtected: (snapshot: Snapshot) => boolean): Snapshot[] =>
    surplus(all, isProtected, (digest) => snapshots.storedBytes(digest), course.isPersonal ? KEPT : KEPT_IN_A_CLASS);
  if (!attempt.podRecord().pending && dropped(() => false).length > 0)
    snapshots.drop(dropped(protectedAmong(attempt, all)));
}
