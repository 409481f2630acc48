import type { Attempt } from "../model/attempt.js";
import type { App } from "../runtime/app.js";
import { stop } from "./up.js";

/** Stops a course's pods that nobody has been connected to for a while. */
export class IdlePods {
  private readonly connections = new Map<string, number>();
  private readonly usedAtMs = new Map<string, number>();

  constructor(private readonly app: App) {}

  /** For as long as someone is connected. Returns what ends that. */
  hold({ pod: { key } }: Attempt): () => void {
    const count = (change: number): void => {
      this.connections.set(key, (this.connections.get(key) ?? 0) + change);
      this.touch(key);
    };
    count(1);
    return () => count(-1);
  }

  /** A grade, a save or a reset counts as use too. */
  touch(key: string): void {
    this.usedAtMs.set(key, this.app.clock().getTime());
  }

  /** Now, while someone is connected. Undefined if nobody has been. */
  connectedAtMs({ pod: { key } }: Attempt): number | undefined {
    const count = this.connections.get(key);
    return count === undefined ? undefined : count > 0 ? this.app.clock().getTime() : this.usedAtMs.get(key);
  }

  /** For a running pod. Resolves to whether it was stopped. */
  async stopIfIdle(attempt: Attempt): Promise<boolean> {
    const minutes = attempt.assignment.syllabus.idleMinutes;
    if (minutes === undefined) return false;
    const { key } = attempt.pod;
    if (!this.usedAtMs.has(key)) this.touch(key);
    const isIdle = (): boolean =>
      !this.connections.get(key) && this.app.clock().getTime() - (this.usedAtMs.get(key) ?? 0) >= minutes * 60_000;
    if (!isIdle()) return false;
    await stop(attempt, isIdle);
    return true;
  }
}
