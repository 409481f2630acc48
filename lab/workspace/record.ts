// Reading a workspace, and putting that on record. Call these with the pod locked, so that the readings are in order.

import { debugError } from "../../common/debug.js";
import { SILENT } from "../../common/progress.js";
import { OverLimit } from "../../common/workspace/limits.js";
import type { FoundWork } from "../../common/workspace/tar-work.js";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import { scaffoldOf } from "../../grader/exercise/exercise.js";
import type { Attempt } from "../model/attempt.js";
import { lastChangeMs } from "../pods/listing.js";
import { type Read, readWhatFits, readWorkspace, type SaveOptions } from "../pods/read.js";
import { isWithheld } from "../scoring/given.js";
import { isReadingDue } from "../scoring/outstanding.js";
import type { Reading } from "../scoring/records.js";
import { statesOf, type WorkState } from "../scoring/timeline.js";
import type { Snapshot, SnapshotReason } from "../store/snapshots.js";
import { provideContainer } from "./container.js";
import { snapshotsOf } from "./snapshots.js";

/** A workspace as it was just read. */
export interface RecordedWork {
  workspace: Workspace;
  reading: Reading;
  /** Absent if it held no work. */
  snapshot?: Snapshot;
}

/** The workspace's last known content. Undefined if that was no work, or all its snapshots are damaged. */
export async function storedWork(
  attempt: Attempt,
  progress = SILENT,
): Promise<{ workspace: Workspace; snapshot?: Snapshot } | undefined> {
  const last = attempt.assignment.ledger.lastReading(attempt.id);
  const given = attempt.given();
  const usable = last && !last.snapshot ? [] : snapshotsOf(attempt).filter((each) => !isWithheld(each, given));
  const isLast = ({ id }: Snapshot): number => Number(id === last?.snapshot);
  for (const snapshot of usable.toSorted((left, right) => isLast(right) - isLast(left))) {
    const workspace = await attempt.snapshots
      .open(snapshot.digest)
      .catch(() => progress.step(`Snapshot ${snapshot.id} is damaged.`));
    if (workspace) return { workspace, snapshot };
  }
  // What a reset was about to write has an archive, and no snapshot.
  const workspace = last && (await attempt.snapshots.open(last.digest).catch(() => undefined));
  return workspace ? { workspace } : undefined;
}

/** Whether the workspace is in the state folder, and not on the engine. */
export function isStored(attempt: Attempt): boolean {
  const { carried, purged } = attempt.podRecord();
  return Boolean(carried || (purged && !attempt.course.isPersonal));
}

export async function readAttempt(attempt: Attempt, { skipLarge }: SaveOptions = {}): Promise<Read> {
  if (isStored(attempt)) {
    const stored = await storedWork(attempt);
    const leftOut = stored?.snapshot?.leftOut ?? [];
    return { workspace: stored?.workspace ?? scaffoldOf(attempt.exercise()), skipped: [], leftOut };
  }
  try {
    return { ...(await readWorkspace(attempt.pod)), leftOut: [] };
  } catch (error) {
    if (!(error instanceof OverLimit && skipLarge)) throw error;
    return readWhatFits(attempt.pod, (await storedWork(attempt))?.workspace);
  }
}

/** As `readAttempt`, from memory if a running pod says that nothing has changed. */
export function readRecent(attempt: Attempt): Promise<FoundWork & { digest?: string }> {
  const { app, pod } = attempt;
  return app.caches && !isStored(attempt) ? app.caches.reads.read(pod) : readAttempt(attempt);
}

/** An empty or untouched workspace holds no work, and a snapshot of it would only hide better ones. */
function holdsWork(attempt: Attempt, workspace: Workspace, digest: string, last?: Reading): boolean {
  const { origin } = attempt.podRecord();
  // It may be the scaffold of an earlier version.
  const beganBlank = origin?.by !== "restore" && origin?.solved.length === 0;
  const isUntouched = beganBlank && last?.digest === digest && !last.snapshot;
  return workspace.size > 1 && digest !== digestOf(scaffoldOf(attempt.exercise())) && !isUntouched;
}

/** Asking costs a container, and matters only for work that would otherwise count as late. */
async function changeTime(attempt: Attempt, found: FoundWork, reading: Reading): Promise<string | undefined> {
  const { due } = attempt.assignment.terms;
  if (!due || reading.at <= due || isStored(attempt)) return undefined;
  const { since, readings, by } = statesOf([...attempt.records().readings, reading]).at(-1) as WorkState;
  if (since <= due || by || readings.some(({ changedAt }) => changedAt)) return undefined;
  try {
    return attempt.app.clock(await lastChangeMs(attempt.pod, found)).toISOString();
  } catch (error) {
    // The work is safe without, and the next reading asks again.
    debugError(error);
    return undefined;
  }
}

/** For a workspace that has just been read. `keepBlank` takes a snapshot even if it holds no work. */
export async function recordWork(
  attempt: Attempt,
  found: FoundWork & { digest?: string; leftOut?: string[] },
  reason: SnapshotReason,
  keepBlank = false,
): Promise<RecordedWork> {
  const { assignment, id, course } = attempt;
  const { workspace, digest = digestOf(workspace), leftOut } = found;
  const { name: exercise, digest: version } = assignment.exercise();
  const reading: Reading = { at: course.now(), digest, given: attempt.given(), version };
  reading.changedAt = await changeTime(attempt, found, reading);
  const { edition } = attempt.podRecord();
  const facts = { takenAt: reading.at, reason, exercise, digest, given: reading.given, edition, leftOut };
  const isKept = keepBlank || holdsWork(attempt, workspace, digest, assignment.ledger.lastReading(id));
  const snapshot = isKept ? await attempt.snapshots.add(workspace, facts) : undefined;
  reading.snapshot = snapshot?.id;
  attempt.pod.lock?.throwIfAborted();
  assignment.ledger.addReading(id, reading);
  return { workspace, reading, snapshot };
}

/** Records what fits. Undefined if the engine has lost the workspace. */
export async function recordIfReadable(attempt: Attempt, reason: SnapshotReason): Promise<Read | undefined> {
  if (!isStored(attempt)) {
    if (!attempt.podRecord().pending && !(await provideContainer(attempt))) return undefined;
    await attempt.podState();
  }
  const read = await readAttempt(attempt, { skipLarge: true });
  await recordWork(attempt, read, reason);
  return read;
}

/** Whether a deadline has passed since the workspace was last read. It needs no lock. */
export function hasMissedDeadline(attempt: Attempt): boolean {
  const { assignment, course, id } = attempt;
  if (!assignment.terms.due || !attempt.findPodRecord()) return false;
  return isReadingDue(assignment.ledger.lastReading(id), attempt.periods(), course.now());
}

/** For before anything that changes the workspace or lets someone at it. Its failure must keep nobody out. */
export async function recordMissedDeadline(attempt: Attempt): Promise<void> {
  if (hasMissedDeadline(attempt)) await recordIfReadable(attempt, "deadline").catch(debugError);
}
