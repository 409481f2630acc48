import { posix } from "node:path";
import type { Readable } from "node:stream";
import { SystemError } from "../../grader/errors.js";
import { scaffoldOf } from "../../grader/exercise/exercise.js";
import { BrokenArchive, readTar, scanTar } from "../../grader/workspace/archive.js";
import { Allowance, LIMITS } from "../../grader/workspace/limits.js";
import { digestOf, type Workspace } from "../../grader/workspace/workspace.js";
import type { Pod } from "./pod.js";
import type { Snapshot, SnapshotReason } from "./snapshots.js";

const ATTEMPTS = 5;
const ATTEMPTS_BEFORE_PAUSING = 2;

/** A file that is rewritten during the read can cut the tar short, and a partial tar is never used. */
async function readWhole<Result>(pod: Pod, read: (tar: Readable) => Promise<Result>): Promise<Result> {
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

/** As much as the limits allow: crowded folders and the largest files are the ones left out. */
export async function readWhatFits(pod: Pod): Promise<{ workspace: Workspace; leftOut: string[] }> {
  const listing = await readWhole(pod, async (tar) => {
    const entries: { path: string; size: number; group: string }[] = [];
    await scanTar(
      tar,
      (path, { size }) =>
        void entries.push({ path, size, group: path.includes("/") ? (path.split("/")[0] ?? "") : "." }),
    );
    return entries;
  });
  const crowds = new Map<string, number>();
  for (const { path, group } of listing) {
    for (const folder of [`top ${group}`, posix.dirname(path)]) crowds.set(folder, (crowds.get(folder) ?? 0) + 1);
  }
  const crowding = ({ path, group }: (typeof listing)[number]): number =>
    [`top ${group}`, posix.dirname(path)].filter((folder) => (crowds.get(folder) ?? 0) > LIMITS.entries / 30).length;
  const allowance = new Allowance();
  const chosen = new Set<string>();
  const leftOut: string[] = [];
  const ranked = listing
    .map((entry) => ({ ...entry, crowding: crowding(entry) }))
    .sort((left, right) => left.crowding - right.crowding || left.size - right.size);
  for (const { path, size } of ranked) {
    if (allowance.refusal(path, size)) leftOut.push(path);
    else {
      allowance.take(path, size);
      chosen.add(path);
    }
  }
  return {
    workspace: await readWhole(pod, (tar) => readTar(tar, (path) => chosen.has(path))),
    leftOut: leftOut.reverse(),
  };
}

/** An empty or untouched workspace holds no work, and a snapshot of it would only hide better ones. */
export async function takeSnapshot(
  pod: Pod,
  workspace: Workspace,
  reason: SnapshotReason,
  digest = digestOf(workspace),
): Promise<Snapshot | undefined> {
  const { exercise, record } = pod;
  if (workspace.size <= 1 || digest === digestOf(scaffoldOf(exercise))) return undefined;
  return pod.snapshots.add(workspace, { reason, digest, exercise: exercise.name, givenThrough: record.givenThrough });
}
