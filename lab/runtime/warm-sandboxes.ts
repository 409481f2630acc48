import { totalmem } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { debugError } from "../../common/debug.js";
import type { Lease } from "../../grader/sandbox/lease.js";
import type { WarmSandboxes } from "../../grader/spread.js";

const WARM_LIMITS = {
  idleMs: 5 * 60_000,
  bytes: Math.min(totalmem() / 8, 4 * 2 ** 30),
  /** Where an engine ends sandboxes after a while, one is reused only while a grade still fits in. */
  rationedAgeMs: 8 * 60_000,
};
/** With Ansible imported. */
const SANDBOX_BYTES = 128 << 20;
/** The sandbox holds the files, and a copy to restore them from, and the host holds a third. */
const WORKSPACE_COPIES = 3;
const ENTRY_BYTES = 4096;
const LAST_WAIT_MS = 10_000;

interface Idle {
  owner: string;
  /** The exercise's folder in a pod, and the image. */
  kind: string;
  bytes: number;
  timer: NodeJS.Timeout;
}

function bytesOf({ workspace }: Lease): number {
  const stored = [...workspace.values()].reduce((sum, { data }) => sum + data.length + ENTRY_BYTES, 0);
  return SANDBOX_BYTES + WORKSPACE_COPIES * stored;
}

/** The sandboxes of learners who have graded lately, each kept for its own learner's next grade. */
export class SandboxPool {
  /** The longest idle first. */
  private readonly idle = new Map<Lease, Idle>();
  private readonly firstKeptAt = new WeakMap<Lease, number>();
  private readonly endings = new Set<Promise<unknown>>();

  constructor(private readonly limits = WARM_LIMITS) {}

  /** `ration` is how many sandboxes the engine allows at once, if it has a limit. Idle ones take a quarter at most. */
  for(owner: string, kind: string, ration = Number.POSITIVE_INFINITY): WarmSandboxes {
    const isTooOld = (lease: Lease): boolean =>
      Number.isFinite(ration) && Date.now() - (this.firstKeptAt.get(lease) ?? 0) > this.limits.rationedAgeMs;
    return {
      take: () => {
        this.end((lease, idle) => idle.owner === owner && (idle.kind !== kind || isTooOld(lease)));
        const [lease] = [...this.idle].findLast(([, idle]) => idle.owner === owner) ?? [];
        if (lease) this.release(lease);
        return lease;
      },
      keep: (lease) => {
        if (!this.firstKeptAt.has(lease)) this.firstKeptAt.set(lease, Date.now());
        const timer = setTimeout(() => this.end((each) => each === lease), this.limits.idleMs).unref();
        this.idle.set(lease, { owner, kind, bytes: bytesOf(lease), timer });
        const bytes = (): number => [...this.idle.values()].reduce((sum, idle) => sum + idle.bytes, 0);
        this.end(() => bytes() > this.limits.bytes || this.idle.size > ration / 4);
      },
    };
  }

  /** `isGone` is asked only if the owner has a sandbox. */
  endFor(owner: string, isGone: () => boolean): void {
    this.end((_, idle) => idle.owner === owner && isGone());
  }

  endIdle(): void {
    this.end(() => true);
  }

  /** For a process that is about to end. Its sandboxes would end with it, but leave their machines' networks. */
  async endAll(): Promise<void> {
    this.endIdle();
    await Promise.race([Promise.all(this.endings), sleep(LAST_WAIT_MS, undefined, { ref: false })]);
  }

  private release(lease: Lease): void {
    clearTimeout(this.idle.get(lease)?.timer);
    this.idle.delete(lease);
  }

  private end(isUnwanted: (lease: Lease, idle: Idle) => boolean): void {
    for (const [lease, idle] of this.idle) {
      if (!isUnwanted(lease, idle)) continue;
      this.release(lease);
      const ending: Promise<unknown> = lease
        .close()
        .catch(debugError)
        .finally(() => this.endings.delete(ending));
      this.endings.add(ending);
    }
  }
}
