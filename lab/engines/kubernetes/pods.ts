import { setTimeout as sleep } from "node:timers/promises";
import type { V1PersistentVolumeClaim, V1Pod } from "@kubernetes/client-node";
import { SystemError } from "../../../common/errors.js";
import type { MachineState } from "../engine.js";
import { call, ignoring } from "./calls.js";
import type { Cluster } from "./cluster.js";
import { MANAGED } from "./objects.js";

export const POLL_MS = 200;
const REMOVAL_DEADLINE_MS = 5 * 60_000;

export const isRunning = (pod: V1Pod | undefined): boolean =>
  Boolean(pod?.status?.containerStatuses?.[0]?.state?.running && !pod.metadata?.deletionTimestamp);
export const isOver = ({ status }: V1Pod): boolean => status?.phase === "Failed" || status?.phase === "Succeeded";

/** No container is ever restarted, and a pod's phase follows its container's end only after a while. */
export const willNeverRun = (pod: V1Pod): boolean =>
  isOver(pod) || Boolean(pod.status?.containerStatuses?.[0]?.state?.terminated || pod.metadata?.deletionTimestamp);

export const machineStateOf = (pod: V1Pod): MachineState => ({
  name: pod.spec?.hostname ?? "",
  running: isRunning(pod),
  imageIdentity: pod.spec?.containers[0]?.image ?? "",
  address: pod.status?.podIP,
});

export function readPod({ core, namespace }: Cluster, name: string): Promise<V1Pod | undefined> {
  return call("read a pod", () => core.readNamespacedPod({ namespace, name })).catch(ignoring(404));
}

export function readVolumeClaim(
  { core, namespace }: Cluster,
  name: string,
): Promise<V1PersistentVolumeClaim | undefined> {
  return call("read the volume claim", () => core.readNamespacedPersistentVolumeClaim({ namespace, name })).catch(
    ignoring(404),
  );
}

export async function listPods({ core, namespace }: Cluster, labelSelector = MANAGED): Promise<V1Pod[]> {
  return (await call("list the pods", () => core.listNamespacedPod({ namespace, labelSelector }))).items;
}

export async function waitUntilGone(what: string, read: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + REMOVAL_DEADLINE_MS; await read(); await sleep(POLL_MS)) {
    if (Date.now() > deadline)
      throw new SystemError(
        `Kubernetes has not removed ${what} in five minutes.`,
        "Look at its node and finalizers with `kubectl describe`.",
      );
  }
}

/** `atOnce` does not wait for the node to confirm, which is safe only for a pod without a volume. */
export async function deletePod(cluster: Cluster, name: string, { atOnce = false } = {}): Promise<void> {
  const { core, namespace } = cluster;
  const found = await call("delete a pod", () =>
    core.deleteNamespacedPod({ namespace, name, gracePeriodSeconds: atOnce ? 0 : 1 }),
  ).catch(ignoring(404));
  if (found && !atOnce) await waitUntilGone(`the pod ${name}`, () => readPod(cluster, name));
}
