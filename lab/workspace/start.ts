// Starting a pod and its machines. Call these with the pod locked.

import { allEnded } from "../../common/all-ended.js";
import { type Progress, SILENT } from "../../common/progress.js";
import type { Attempt } from "../model/attempt.js";
import { awaitLogin } from "../pods/login.js";
import { provideMachines } from "../pods/machines.js";
import { startWithWork } from "./machine-return.js";

/** Makes those that are missing or pending, and returns once the pod can log in to each. */
export async function startMachines(attempt: Attempt, progress = SILENT, podStart?: Promise<void>): Promise<void> {
  if (attempt.exercise().isHandsOn) return startWithWork(attempt, progress, podStart);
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
