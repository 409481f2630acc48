import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../common/errors.js";
import { log } from "../log.js";

export interface Job {
  /** For the log. */
  name: string;
  pauseMs: number;
  /** May resolve to a pause in place of the usual one. */
  run(runner: Runner): Promise<number | undefined> | Promise<void>;
}

/** Runs what the server does by itself. What fails is logged once, and tried again. */
export class Runner {
  /** For each task that is under way: what to run once it has ended, if it was asked for again meanwhile. */
  private readonly next = new Map<string, (() => Promise<unknown>) | undefined>();
  private readonly failures = new Map<string, string>();

  constructor(
    readonly signal: AbortSignal,
    private readonly retryAfterMs = 15_000,
  ) {}

  /** Each job again and again, until the signal. A task that is cut short then is found again at the next start. */
  async run(jobs: Job[]): Promise<void> {
    const repeat = async ({ name, pauseMs, run }: Job): Promise<void> => {
      while (!this.signal.aborted)
        await this.pause((await this.tryOnce(name, async () => run(this)))?.result ?? pauseMs);
    };
    await Promise.all(jobs.map(repeat));
  }

  /** For slow work, which must not hold its job up. Tasks of one name run one at a time, and each until it succeeds. */
  start(name: string, task: () => Promise<unknown>): void {
    const isUnderWay = this.next.has(name);
    this.next.set(name, task);
    if (!isUnderWay) void this.drain(name);
  }

  private async drain(name: string): Promise<void> {
    for (let task = this.next.get(name); task && !this.signal.aborted; task = this.next.get(name)) {
      this.next.set(name, undefined);
      if (await this.tryOnce(name, task)) continue;
      await this.pause(this.retryAfterMs);
      this.next.set(name, this.next.get(name) ?? task);
    }
    this.next.delete(name);
  }

  /** Undefined if it failed. */
  private async tryOnce<Result>(name: string, work: () => Promise<Result>): Promise<{ result: Result } | undefined> {
    try {
      const result = await work();
      if (this.failures.delete(name)) log(`${name}: this works again.`);
      return { result };
    } catch (error) {
      const message = messageOf(error);
      if (message !== this.failures.get(name) && !this.signal.aborted) log(`${name}: ${message} Trying again.`);
      this.failures.set(name, message);
      return undefined;
    }
  }

  private pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.signal }).catch(() => {});
  }
}
