import { EventEmitter } from "node:events";
import type { StepReport } from "../../grader/report/report.js";

/** The verdicts of this process's grades that are still under way, by pod key. They are not yet on record. */
export class LiveVerdicts {
  private readonly steps = new Map<string, StepReport[]>();
  private readonly listeners = new EventEmitter().setMaxListeners(0);

  of(key: string): StepReport[] {
    return this.steps.get(key) ?? [];
  }

  add(key: string, step: StepReport): void {
    this.steps.set(key, [...this.of(key), step]);
    this.listeners.emit("change", key);
  }

  clear(key: string): void {
    if (this.steps.delete(key)) this.listeners.emit("change", key);
  }

  subscribe(listener: (key: string) => void): () => void {
    this.listeners.on("change", listener);
    return () => void this.listeners.off("change", listener);
  }
}
