// A pod's container, apart from its workspace. Call these with the pod locked.

import { allEnded } from "../../common/all-ended.js";
import { type Progress, SILENT } from "../../common/progress.js";
import type { Image } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";
import { awaitLogin } from "../pods/login.js";
import { provideMachines } from "../pods/machines.js";

async function createContainer(attempt: Attempt, image: Image): Promise<void> {
  await (await attempt.pod.engine()).create(attempt.pod.address(), { image, port: attempt.podRecord().port });
}

/** A new container around the same workspace. Leaves it stopped. */
export async function replaceContainer(attempt: Attempt, image: Image): Promise<void> {
  await (await attempt.pod.engine()).remove(attempt.pod.id, { workspace: false });
  await createContainer(attempt, image);
}

/** Gives a workspace that has lost its container a new one, which is the only way to read it. False if it is gone too. */
export async function provideContainer(attempt: Attempt): Promise<boolean> {
  const { pod } = attempt;
  const engine = await pod.engine();
  if (await engine.find(pod.id)) return true;
  if (pod.adopted) throw pod.missing();
  if (!(await engine.hasWorkspace(pod.id))) return false;
  await createContainer(attempt, await pod.provideImage());
  return true;
}

/** Makes those that are missing or pending, and returns once the pod can log in to each. */
export async function startMachines(attempt: Attempt, progress = SILENT, podStart?: Promise<void>): Promise<void> {
  const { pod } = attempt;
  const { pendingMachines } = attempt.podRecord();
  try {
    if (pendingMachines) await (await pod.engine()).removeMachines(pod.id, pendingMachines);
    await provideMachines(pod, progress, podStart);
  } finally {
    // Also after a failure, which would otherwise come again at each login and keep the learner out.
    if (pendingMachines) attempt.updatePod({ pendingMachines: undefined });
  }
}

/** Returns once the pod and its machines run and, where the engine publishes its port, SSH login works. */
export async function start(attempt: Attempt, progress?: Progress): Promise<void> {
  const { pod } = attempt;
  const engine = await pod.engine();
  const { port } = attempt.podRecord();
  const podStart = engine.start(pod.id, progress);
  const login = podStart.then(() => (port !== undefined && engine.publishesPorts ? awaitLogin(pod, port) : undefined));
  await allEnded([login, startMachines(attempt, progress, podStart)]);
}
