import type { Readable } from "node:stream";
import { SystemError } from "../../common/errors.js";
import { BrokenArchive, readTar } from "../../common/workspace/archive.js";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import { scaffoldOf } from "../../grader/exercise/exercise.js";
import type { Pod } from "./pod.js";
import type { Snapshot, SnapshotReason } from "./snapshots.js";

const ATTEMPTS = 5;
const ATTEMPTS_BEFORE_PAUSING = 2;

/** A file that is rewritten during the read can cut the tar short, and a partial tar is never used. */
export async function readWhole<Result>(pod: Pod, read: (tar: Readable) => Promise<Result>): Promise<Result> {
  const engine = await pod.engine();
  for (let attempt = 1; ; attempt++) {
    try {
      return await engine.readWorkspace(pod.address, read, attempt > ATTEMPTS_BEFORE_PAUSING);
    } catch (error) {
      if (!(error instanceof BrokenArchive)) throw error;
      if (attempt < ATTEMPTS) continue;
      throw new SystemError(
        `The workspace could not be read in ${ATTEMPTS} tries. ${error.message}`,
        "Stop whatever keeps writing to it, and try again.",
      );
    }
  }
}

export function readWorkspace(pod: Pod): Promise<Workspace> {
  return readWhole(pod, (tar) => readTar(tar));
}

/** An empty or untouched workspace holds no work, and a snapshot of it would only hide better ones. */
export async function takeSnapshot(
  pod: Pod,
  workspace: Workspace,
  reason: SnapshotReason,
): Promise<Snapshot | undefined> {
  const { exercise, record } = pod;
  const digest = digestOf(workspace);
  if (workspace.size <= 1 || digest === digestOf(scaffoldOf(exercise))) return undefined;
  if (record.pending) {
    // After a crash, the record's given steps are the next workspace's, and would mislabel the old one.
    if (digest === record.pending) return undefined;
    const [newest] = pod.snapshots.list();
    if (digest === newest?.digest) return newest;
  }
  return pod.snapshots.add(workspace, { reason, digest, exercise: exercise.name, givenThrough: record.givenThrough });
}
