import pLimit, { type LimitFunction } from "p-limit";
import { InputError } from "../../common/errors.js";
import type { Progress } from "../../common/progress.js";
import type { Engine } from "../engines/engine.js";

const MAX_WAITING = { grades: 8, reads: 16 };
/** More than this many for one grade spend longer starting than they save. */
const MAX_SANDBOXES = 3;

type Machine = Pick<Engine, "capacity">;

export interface Turn {
  progress: Progress;
  signal?: AbortSignal;
}

/** Decides when each grade, and each read of a workspace for a page, may start. */
export class Scheduler {
  private readonly machines = new Map<Machine, Promise<LimitFunction>>();
  private readonly lines = new Map<string, LimitFunction>();

  /** How many grades run at once: one more than the cores, to use the time in which a sandbox waits on the engine. */
  async concurrency(machine: Machine): Promise<number> {
    return (await this.commonLine(machine)).concurrency;
  }

  /**
   * An owner's grades wait in a line of their own, and only the first of them in the common one, so turns go round.
   * `sandboxes` says how many the grade may open: more, if it then has the machine to itself.
   */
  grade<Result>(
    owner: string,
    machine: Machine,
    { progress, signal }: Turn,
    work: (sandboxes: () => number) => Promise<Result>,
  ): Promise<Result> {
    return this.inOwnLine(owner, "grades", async () => {
      const common = await this.commonLine(machine);
      if (common.activeCount >= common.concurrency)
        progress.step(`Waiting for a turn, behind ${common.pendingCount + 1}.`);
      return common(() => {
        signal?.throwIfAborted();
        return work(() => (common.activeCount > 1 ? 1 : Math.min(common.concurrency - 1, MAX_SANDBOXES)));
      });
    });
  }

  /** One at a time for each owner, so that a page's reads cannot crowd a reset out of the pod's lock. */
  read<Result>(owner: string, work: () => Promise<Result>): Promise<Result> {
    return this.inOwnLine(owner, "reads", work);
  }

  private async inOwnLine<Result>(owner: string, kind: keyof typeof MAX_WAITING, work: () => Promise<Result>) {
    const line = this.lines.get(`${kind} ${owner}`) ?? pLimit(1);
    this.lines.set(`${kind} ${owner}`, line);
    if (line.pendingCount >= MAX_WAITING[kind])
      throw new InputError(`${MAX_WAITING[kind]} ${kind} of this pod are already waiting.`, "Let them finish.");
    return line(work);
  }

  private commonLine(machine: Machine): Promise<LimitFunction> {
    const line = this.machines.get(machine) ?? machine.capacity().then((cores) => pLimit(cores + 1));
    this.machines.set(machine, line);
    line.catch(() => this.machines.delete(machine));
    return line;
  }
}
