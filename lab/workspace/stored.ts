// The work as it was last saved, which stands in where the engine no longer has it.

import { SILENT } from "../../common/progress.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import type { Attempt } from "../model/attempt.js";
import { isWithheld } from "../scoring/given.js";
import type { Snapshot } from "../store/snapshots.js";
import { snapshotsOf } from "./snapshots.js";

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
