import { InputError } from "../../common/errors.js";
import { SILENT } from "../../common/progress.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import type { Image } from "../engines/engine.js";
import { replaceWorkspace } from "../engines/live-workspace.js";
import { marksFor } from "./given.js";
import type { Origin, Pod } from "./pod.js";
import { start } from "./start.js";

const LAID = { pending: undefined, givenBefore: undefined };

/** From here on, a crash is repaired by `lab up`, which lays the stored workspace. */
export async function markPending(
  pod: Pod,
  workspace: Workspace,
  given: string[],
  cause: Pick<Origin, "by" | "replaced">,
): Promise<void> {
  const digest = await pod.snapshots.keep(workspace);
  const before = pod.record;
  pod.update({
    ...marksFor(given),
    pending: digest,
    givenBefore: [...new Set([...(before.givenBefore ?? []), ...before.given])],
    origin: { ...cause, at: pod.clock().toISOString(), digest },
    purged: undefined,
    generation: (before.generation ?? 0) + 1,
  });
}

/** For a running pod. One that is too broken to replace its own workspace is replaced itself. */
export async function layInPlace(pod: Pod, workspace: Workspace): Promise<void> {
  if (await replaceWorkspace(await pod.engine(), pod.address, workspace)) return pod.update(LAID);
  if (pod.adopted)
    throw new InputError(
      "The pod cannot replace its workspace.",
      "Run `docker compose up --detach --force-recreate`, then `lab up --pod compose`.",
    );
  await layInNewPod(pod, workspace, await (await pod.engine()).provideImage(pod.exercise.packages, SILENT));
}

/** Leaves the pod running. Compose owns its pod's container, so that one is only started again. */
export async function layInNewPod(pod: Pod, workspace: Workspace, image: Image): Promise<void> {
  const engine = await pod.engine();
  if (pod.adopted) {
    await engine.start(pod.id);
    await layInPlace(pod, workspace);
  } else {
    await engine.renew(pod.address, { image, port: pod.record.port }, workspace, pod.lock);
    pod.update(LAID);
  }
  await start(pod);
}
