import { unlessDamaged } from "../../common/errors.js";
import type { Snapshot, SnapshotReason } from "../pods/snapshots.js";
import { snapshotsOf } from "../pods/workspace.js";
import type { Learner } from "./learner.js";
import { isGraded, snapshotsBehindPoints } from "./points.js";
import type { Submission } from "./store/submissions.js";

/** How many of the newest are kept for each reason, so that grades never push out a reset's. */
export const KEPT: Record<SnapshotReason, number> = { grade: 30, reset: 10, restore: 10, purge: 10, upgrade: 3 };
/** For each pod, as stored. Protected snapshots come on top. */
export const BUDGET_BYTES = 100 << 20;

/** The snapshots to drop, of a list with the newest first. Over the budget, those of grades go first. */
export function surplus(
  snapshots: Snapshot[],
  isProtected: (snapshot: Snapshot) => boolean,
  bytesOf: (digest: string) => number,
): Snapshot[] {
  const paidFor = new Set(snapshots.filter(isProtected).map(({ digest }) => digest));
  const counts = new Map<string, number>();
  let spentBytes = 0;
  const isRoutine = ({ reason }: Snapshot): number => Number(reason === "grade");
  return snapshots
    .toSorted((left, right) => isRoutine(left) - isRoutine(right))
    .filter((snapshot) => {
      const { exercise, reason, digest } = snapshot;
      const count = (counts.get(`${exercise} ${reason}`) ?? 0) + 1;
      counts.set(`${exercise} ${reason}`, count);
      if (isProtected(snapshot)) return false;
      const bytes = paidFor.has(digest) ? 0 : bytesOf(digest);
      if (count > KEPT[reason] || spentBytes + bytes > BUDGET_BYTES) return true;
      spentBytes += bytes;
      paidFor.add(digest);
      return false;
    });
}

/** Work that a reset, restore or purge saved and that no grade has seen, oldest first. It may hold points. */
export function ungradedSnapshots(
  learner: Learner,
  submissions: Submission[],
  snapshots = snapshotsOf(learner.pod),
): Snapshot[] {
  const { stepIds } = learner;
  return snapshots
    .filter((snapshot) => !["grade", "upgrade"].includes(snapshot.reason) && !isGraded(submissions, stepIds, snapshot))
    .reverse();
}

function protectedAmong(learner: Learner, all: Snapshot[], submissions: Submission[]): (snapshot: Snapshot) => boolean {
  const { origin } = learner.pod.record;
  const own = all.filter(({ exercise }) => exercise === learner.exercise.name);
  const ids = new Set([...snapshotsBehindPoints(submissions, origin), origin?.replaced, all[0]?.id]);
  // Only a class has exports, which grade them and so set them free.
  if (learner.classroom) for (const { id } of ungradedSnapshots(learner, submissions, own)) ids.add(id);
  // The first release did not say which snapshot a result was of.
  const importedAt = submissions.find(({ cause }) => cause === "import")?.gradedAt ?? "";
  // Before a purge the pod may have held another exercise, whose points these submissions do not show.
  return (snapshot) => ids.has(snapshot.id) || snapshot.takenAt <= importedAt || !own.includes(snapshot);
}

/** Call with the pod locked. Without the results nobody can tell which snapshots earned points, so then all stay. */
export function prune(learner: Learner): void {
  const { snapshots, record } = learner.pod;
  const all = snapshots.list();
  const bytesOf = (digest: string): number => snapshots.storedBytes(digest);
  const isOver = surplus(all, () => false, bytesOf).length > 0;
  const submissions = isOver ? unlessDamaged(() => learner.submissions.list()) : undefined;
  snapshots.drop(submissions ? surplus(all, protectedAmong(learner, all, submissions), bytesOf) : [], record.pending);
}
