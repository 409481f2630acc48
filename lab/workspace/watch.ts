// Following a workspace for the pages that show it. Nothing runs for a pod that no page shows.

import { setTimeout as sleep } from "node:timers/promises";
import { debugError } from "../../common/debug.js";
import { messageOf } from "../../common/errors.js";
import type { PodProcess } from "../engines/engine.js";
import { nameable } from "../engines/prune.js";
import { startWatcher } from "../engines/watcher.js";
import type { Attempt } from "../model/attempt.js";
import type { Pod } from "../pods/pod.js";
import { readPresent } from "./files.js";
import { podStatusOf } from "./status.js";

/** The rest after each look. It doubles until there has been a quiet time, so a busy program cannot flood the pages. */
const REST_MS = { least: 100, most: 2000 };
const QUIET_MS = 1000;
/** When to look unasked. A pod may be without a watcher, and a watcher may miss a change, since the pod is the learner's. */
const LOOK_AFTER_MS = { unwatched: 2000, watched: 30_000 };
const RESTART_WATCHER_MS = 10_000;
/** Linux gives each user 128 by default, and the pods share their root with the engine, which needs some too. */
const MAX_WATCHERS = 64;

/** By pod. */
const watches = new Map<string, Watch>();

const pause = (milliseconds: number, { signal }: AbortController): Promise<void> =>
  sleep(milliseconds, undefined, { signal, ref: false }).catch(() => {});

/** One for each pod, however many pages show it. */
class Watch {
  readonly listeners = new Set<(revision: string) => void>();
  revision?: string;
  /** Set from the moment that one is asked for. */
  watcher?: { skipped: string[]; process?: PodProcess };
  private nextStartMs = 0;
  private outdated = new AbortController();
  private hurried = new AbortController();

  constructor(private readonly attempt: () => Attempt) {}

  /** Until it has no listener. */
  async run({ app, pod }: Attempt): Promise<void> {
    const unsubscribe = app.events.subscribe((topic) => topic === pod.key && this.outdated.abort());
    let restMs = REST_MS.least;
    while (this.listeners.size > 0) {
      [this.outdated, this.hurried] = [new AbortController(), new AbortController()];
      const revision = await this.look().catch(messageOf);
      if (revision !== this.revision) for (const listener of this.listeners) listener(revision);
      this.revision = revision;
      await pause(restMs, this.hurried);
      const restedAtMs = Date.now();
      await pause(this.watcher ? LOOK_AFTER_MS.watched : LOOK_AFTER_MS.unwatched, this.outdated);
      const goesOn = Date.now() - restedAtMs < QUIET_MS && !this.hurried.signal.aborted;
      restMs = goesOn ? Math.min(2 * restMs, REST_MS.most) : REST_MS.least;
    }
    unsubscribe();
    this.endWatcher();
    watches.delete(pod.id);
  }

  hurry(): void {
    this.hurried.abort();
    this.outdated.abort();
  }

  /** A stopped pod's workspace cannot change, so it is not read. */
  private async look(): Promise<string> {
    const attempt = this.attempt();
    if ((await podStatusOf(attempt)) !== "running") {
      this.endWatcher();
      return "";
    }
    const { digest, skipped } = await readPresent(attempt);
    await this.provideWatcher(attempt.pod, nameable(skipped));
    return digest;
  }

  private async provideWatcher(pod: Pod, skipped: string[]): Promise<void> {
    if (this.watcher && this.watcher.skipped.join("\0") !== skipped.join("\0")) this.endWatcher();
    const running = [...watches.values()].filter(({ watcher }) => watcher).length;
    if (this.watcher || Date.now() < this.nextStartMs || running >= MAX_WATCHERS) return;
    const watcher: Watch["watcher"] = { skipped };
    const forget = (): void => {
      if (this.watcher !== watcher) return;
      this.watcher = undefined;
      this.outdated.abort();
    };
    [this.watcher, this.nextStartMs] = [watcher, Date.now() + RESTART_WATCHER_MS];
    try {
      watcher.process = await startWatcher(await pod.engine(), pod.address(), "all", skipped);
      watcher.process.stdout.on("data", () => this.outdated.abort());
      void watcher.process.exitCode.then(forget);
    } catch (error) {
      debugError(error);
      forget();
    }
  }

  private endWatcher(): void {
    this.watcher?.process?.disconnect();
    [this.watcher, this.nextStartMs] = [undefined, 0];
  }
}

/**
 * Tells the listener a revision at once, and a new one whenever the workspace has changed, or can no longer be read.
 * Returns what ends that.
 */
export function watchWorkspace(attempt: () => Attempt, listener: (revision: string) => void): () => void {
  const first = attempt();
  const known = watches.get(first.pod.id);
  const watch = known ?? new Watch(attempt);
  watches.set(first.pod.id, watch);
  watch.listeners.add(listener);
  if (!known) void watch.run(first);
  else if (watch.revision !== undefined) listener(watch.revision);
  return () => {
    watch.listeners.delete(listener);
    if (watch.listeners.size === 0) watch.hurry();
  };
}

/** For a change that a page has asked for, and so waits to see. */
export const showChangeAtOnce = ({ pod }: Attempt): void => watches.get(pod.id)?.hurry();
