import { posix } from "node:path";
import { InputError } from "../../common/errors.js";
import { type Progress, SILENT } from "../../common/progress.js";
import { type SkippedFolder, withoutSkipped } from "../../common/workspace/skipped.js";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import type { Image } from "../engines/engine.js";
import { replaceWorkspace } from "../engines/live-workspace.js";
import { nameable } from "../engines/prune.js";
import { sameWorkAs } from "./deliveries.js";
import type { Origin, Pod } from "./pod.js";
import { start } from "./start.js";

const LAID = { pending: undefined, givenBefore: undefined, carried: undefined };

/** From here on, a crash is repaired by `lab up`, which lays the stored workspace. */
export async function markPending(
  pod: Pod,
  workspace: Workspace,
  given: string[],
  cause: Pick<Origin, "by" | "replaced">,
): Promise<void> {
  const digest = await pod.snapshots.keep(workspace);
  const before = pod.record;
  // A solution may leave a cache behind, which no later reading of the pod will show.
  const asRead = cause.by === "reset" ? digestOf(withoutSkipped(workspace, pod.exercise.skipRules)) : digest;
  pod.update({
    given,
    pending: digest,
    givenBefore: [...new Set([...(before.givenBefore ?? []), ...before.given])],
    origin: { ...cause, at: pod.clock().toISOString(), digest: asRead, sameAs: sameWorkAs(pod.folder, asRead) },
    purged: undefined,
    carried: undefined,
    generation: (before.generation ?? 0) + 1,
  });
}

/** The skipped folders that can stay where they are when this workspace is laid. */
export function foldersToKeep(skipped: SkippedFolder[], workspace: Workspace): string[] {
  return nameable(
    skipped.filter(({ path }) => !workspace.has(path) && workspace.get(posix.dirname(path))?.type === "directory"),
  );
}

async function replaced(pod: Pod, workspace: Workspace, kept: string[]): Promise<boolean> {
  const isLaid = await replaceWorkspace(await pod.engine(), pod.address, workspace, kept);
  if (isLaid) pod.update(LAID);
  return isLaid;
}

/**
 * For a running pod. One that is too broken to replace its own workspace is replaced itself.
 * Resolves to the folders that were kept.
 */
export async function layInPlace(pod: Pod, workspace: Workspace, kept: string[]): Promise<string[]> {
  if (await replaced(pod, workspace, kept)) return kept;
  if (pod.adopted)
    throw new InputError(
      "The pod cannot replace its workspace.",
      "Run `docker compose up --detach --force-recreate`, then `lab up --pod compose`.",
    );
  return layInNewPod(pod, workspace, await (await pod.engine()).provideImage(pod.exercise, SILENT), kept);
}

/** A new container around the same workspace. Leaves it stopped. */
export async function replaceContainer(pod: Pod, image: Image): Promise<void> {
  await (await pod.engine()).remove(pod.id, { workspace: false });
  await (await pod.engine()).create(pod.address, { image, port: pod.record.port });
}

async function renew(
  pod: Pod,
  workspace: Workspace,
  image: Image,
  kept: string[],
  progress: Progress,
): Promise<string[]> {
  if (kept.length > 0) {
    await replaceContainer(pod, image);
    await (await pod.engine()).start(pod.id, progress);
    if (await replaced(pod, workspace, kept)) return kept;
  }
  await (await pod.engine()).renew(pod.address, { image, port: pod.record.port }, workspace, pod.lock, progress);
  pod.update(LAID);
  return [];
}

/**
 * Leaves the pod running, and resolves to the folders that were kept. Compose owns its pod's container, so that one
 * is only started again.
 */
export async function layInNewPod(
  pod: Pod,
  workspace: Workspace,
  image: Image,
  kept: string[] = [],
  progress = SILENT,
): Promise<string[]> {
  if (pod.adopted) await (await pod.engine()).start(pod.id);
  // A restore leaves the machines alone.
  if (image.machines.length > 0 && pod.record.origin?.by !== "restore")
    await (await pod.engine()).removeMachines(pod.id);
  const left = await (pod.adopted ? layInPlace(pod, workspace, kept) : renew(pod, workspace, image, kept, progress));
  await start(pod, progress);
  return left;
}
