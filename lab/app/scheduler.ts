import pLimit, { type LimitFunction } from "p-limit";
import { InputError } from "../../common/errors.js";
import type { Report } from "../../grader/report/report.js";
import type { Pod } from "../pods/pod.js";
import { type GradeRequest, gradePod } from "./grade.js";

const MAX_WAITING_PER_POD = 8;

/** A pod's grades wait in a line of its own, and only the first of them in the common one. So turns go round. */
export class GradeQueue {
  private readonly common: LimitFunction;
  private readonly own = new Map<string, LimitFunction>();

  /** At least two run at once, so that one slow grade never holds up everybody. */
  constructor(
    capacity: number,
    private readonly run = gradePod,
  ) {
    this.common = pLimit(Math.max(capacity, 2));
  }

  get concurrency(): number {
    return this.common.concurrency;
  }

  readonly grade = async (pod: Pod, request: GradeRequest): Promise<Report> => {
    const line = this.own.get(pod.name) ?? pLimit(1);
    this.own.set(pod.name, line);
    if (line.pendingCount >= MAX_WAITING_PER_POD)
      throw new InputError(`${MAX_WAITING_PER_POD} grades of this pod are already waiting.`, "Let them finish.");
    return line(() => {
      if (this.common.activeCount >= this.concurrency)
        request.progress.step(`Waiting for a turn, behind ${this.common.pendingCount + 1}.`);
      return this.common(() => {
        request.signal?.throwIfAborted();
        // A grade that has the machine to itself may use more of it.
        const alone = this.common.activeCount + this.common.pendingCount === 1;
        return this.run(pod, { ...request, sandboxes: alone ? 2 : 1 });
      });
    });
  };
}
