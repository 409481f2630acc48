import { setTimeout as sleep } from "node:timers/promises";
import type { V1Pod } from "@kubernetes/client-node";
import pRetry from "p-retry";
import { SystemError } from "../../../common/errors.js";
import { type Cluster, ClusterError, call, ignoring } from "./cluster.js";
import { denyAll, MANAGED, POLICY } from "./objects.js";

const POLL_MS = 200;
const START_DEADLINE_MS = 5 * 60_000;
/** A new pod is often unschedulable for a moment, while its volume claim binds. */
const SCHEDULING_GRACE_MS = 6000;
const HOPELESS = /^(ErrImage|ImagePull|InvalidImageName|CreateContainer|RunContainer|CrashLoop)/;

export const isRunning = (pod: V1Pod | undefined): boolean =>
  Boolean(pod?.status?.containerStatuses?.[0]?.state?.running && !pod.metadata?.deletionTimestamp);
export const isOver = ({ status }: V1Pod): boolean => status?.phase === "Failed" || status?.phase === "Succeeded";

export function readPod({ core, namespace }: Cluster, name: string): Promise<V1Pod | undefined> {
  return call("read a pod", () => core.readNamespacedPod({ namespace, name })).catch(ignoring(404));
}

export async function listPods({ core, namespace }: Cluster, labelSelector = MANAGED): Promise<V1Pod[]> {
  return (await call("list the pods", () => core.listNamespacedPod({ namespace, labelSelector }))).items;
}

export async function waitUntilGone(what: string, read: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + START_DEADLINE_MS; await read(); await sleep(POLL_MS)) {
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

/** Why the pod's volume claim will not bind, if it has said so. A provisioner that is merely at work says nothing. */
async function volumeClaimTrouble({ core, namespace }: Cluster, pod: V1Pod): Promise<string | undefined> {
  const volumeClaim = pod.spec?.volumes?.[0]?.persistentVolumeClaim?.claimName;
  const fieldSelector = `involvedObject.kind=PersistentVolumeClaim,involvedObject.name=${volumeClaim}`;
  const { items } = await call("read events", () => core.listNamespacedEvent({ namespace, fieldSelector }));
  const event = items.findLast(({ type, reason }) => type === "Warning" || reason === "FailedBinding");
  return event && `its volume claim is not bound: ${event.message}`;
}

async function troubleOf(
  cluster: Cluster,
  pod: V1Pod,
  waitedMs: number,
  waitsForRoom: boolean,
): Promise<[cause: string, fix: string] | undefined> {
  const state = pod.status?.containerStatuses?.[0]?.state;
  if (HOPELESS.test(state?.waiting?.reason ?? "")) {
    return [
      `${state?.waiting?.reason}: ${state?.waiting?.message}`,
      "Push the image that `lab image` builds to your registry, and name it with --image.",
    ];
  }
  if (isOver(pod))
    return [
      `it ended: ${pod.status?.message ?? state?.terminated?.message ?? state?.terminated?.reason}`,
      "Check that --image names lab's own image.",
    ];
  const refusal = pod.status?.conditions?.find(
    ({ type, status }) => type === "PodScheduled" && status === "False",
  )?.message;
  if (
    !refusal ||
    waitedMs < SCHEDULING_GRACE_MS ||
    (waitsForRoom && /Insufficient|Too many pods/.test(refusal) && waitedMs < START_DEADLINE_MS / 2)
  )
    return undefined;
  const unbound = /PersistentVolumeClaim|persistent volumes/.test(refusal);
  const cause = unbound ? await volumeClaimTrouble(cluster, pod) : undefined;
  if (cause || (unbound && !refusal.includes("unbound immediate")))
    return [cause ?? refusal, "Choose a class that can provide volumes with --storage-class, or make volumes for it."];
  return unbound ? undefined : [`it cannot be scheduled: ${refusal}`, "Add nodes or free some room, then try again."];
}

async function create({ core, networking, namespace }: Cluster, body: V1Pod, waitsForRoom: boolean): Promise<void> {
  await call("create the network policy", () =>
    networking.createNamespacedNetworkPolicy({ namespace, body: denyAll }),
  ).catch(ignoring(409));
  await pRetry(() => call("create a pod", () => core.createNamespacedPod({ namespace, body })).catch(ignoring(409)), {
    retries: waitsForRoom ? Number.POSITIVE_INFINITY : 0,
    maxRetryTime: START_DEADLINE_MS / 2,
    factor: 1,
    minTimeout: 5 * POLL_MS,
    shouldRetry: ({ error }) => error instanceof ClusterError && error.reason.includes("exceeded quota"),
  });
}

/** Returns once the pod runs. A short-lived pod waits for room, since others like it are about to end. */
export async function runPod(cluster: Cluster, body: V1Pod): Promise<void> {
  const name = body.metadata?.name ?? "";
  const waitsForRoom = body.spec?.activeDeadlineSeconds !== undefined;
  await create(cluster, body, waitsForRoom);
  for (const began = Date.now(); ; await sleep(POLL_MS)) {
    const pod = await readPod(cluster, name);
    if (isRunning(pod)) return;
    const waitedMs = Date.now() - began;
    const lost = !pod || waitedMs > START_DEADLINE_MS;
    const [cause, fix] = lost
      ? [
          pod ? "it is still starting after five minutes" : "it was deleted",
          `See \`kubectl events --for pod/${name}\`.`,
        ]
      : ((await troubleOf(cluster, pod, waitedMs, waitsForRoom)) ?? []);
    if (cause && fix) throw new SystemError(`Kubernetes cannot start the pod: ${cause}`, fix);
  }
}

/** The policy goes with the last thing that it guards. */
export async function dropIdlePolicy(cluster: Cluster): Promise<void> {
  const { core, networking, namespace } = cluster;
  const volumeClaims = await call("list the volume claims", () =>
    core.listNamespacedPersistentVolumeClaim({ namespace, labelSelector: MANAGED, limit: 1 }),
  );
  if (volumeClaims.items.length > 0 || (await listPods(cluster)).length > 0) return;
  await call("delete the network policy", () =>
    networking.deleteNamespacedNetworkPolicy({ namespace, name: POLICY }),
  ).catch(ignoring(404));
}
