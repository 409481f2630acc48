import type { Workspace } from "../../common/workspace/workspace.js";
import { readPresent } from "./files.js";
import type { Learner } from "./learner.js";
import { snapshotNamed } from "./snapshots.js";

/** The present workspace, or a snapshot's. */
export function workToExport(learner: Learner, snapshot: string | undefined): Promise<Workspace> {
  return snapshot === undefined
    ? readPresent(learner)
    : learner.pod.snapshots.open(snapshotNamed(learner, snapshot).digest);
}
