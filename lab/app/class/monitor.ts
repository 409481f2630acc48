import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../common/errors.js";
import { forgetConnection } from "../../engines/connect.js";
import { podIdPrefix } from "../../pods/home.js";
import { forEachLearner } from "./batch.js";
import type { Classroom } from "./classroom.js";

const MIN_PAUSE_MS = 3000;
const MAX_PAUSE_MS = 60_000;
/** A large class is looked at less often, so that looking takes about a tenth of the time. */
const PAUSE_PER_WORK = 10;

export interface MonitorHooks {
  onRunning(id: string): Promise<unknown>;
  log(text: string): void;
}

async function lookOnce(classroom: Classroom, { onRunning, log }: MonitorHooks): Promise<number> {
  const engine = await classroom.engine();
  const { diskMegabytes } = classroom.settings;
  const running = await engine.list(podIdPrefix());
  const ids = classroom
    .learners()
    .map(({ id }) => id)
    .filter((id) => running.get(classroom.podOf(id).id));
  await forEachLearner(ids, onRunning);
  const began = Date.now();
  const usage = await engine.diskUsage(podIdPrefix());
  const workMs = Date.now() - began;
  await forEachLearner(ids, async (id) => {
    const pod = classroom.podOf(id);
    const megabytes = Math.floor((usage.get(pod.id) ?? 0) / 2 ** 20);
    // What was measured before a reset says nothing about the new pod.
    if (megabytes <= diskMegabytes || pod.changedSince(began)) return;
    const reason = `it used ${megabytes} MB of disk, and may use ${diskMegabytes} MB`;
    classroom.flag(id, reason);
    await engine.stop(pod.id);
    log(`${id}: stopped and flagged: ${reason}.`);
  });
  return workMs;
}

/** Stops pods that are over their disk allowance, and rides out a restart of the engine. */
export async function monitor(classroom: Classroom, hooks: MonitorHooks, signal: AbortSignal): Promise<void> {
  let trouble: string | undefined;
  while (!signal.aborted) {
    let workMs = 0;
    try {
      workMs = await lookOnce(classroom, hooks);
      if (trouble) hooks.log("The engine answers again.");
      trouble = undefined;
    } catch (error) {
      if (messageOf(error) !== trouble) hooks.log(`${messageOf(error)} Trying again.`);
      trouble = messageOf(error);
      forgetConnection(classroom.settings.engine);
    }
    await sleep(Math.min(Math.max(MIN_PAUSE_MS, PAUSE_PER_WORK * workMs), MAX_PAUSE_MS), undefined, { signal }).catch(
      () => {},
    );
  }
}
