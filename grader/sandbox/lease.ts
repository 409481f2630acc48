import type { Workspace } from "../../common/workspace/workspace.js";
import { Runner } from "./runner.js";
import type { OpenSandbox, Sandbox } from "./sandbox.js";

/** The files whose bytes something depends on. `all` where that is not known. */
export type Reads = string[] | "all";

export function joinReads(parts: Reads[]): Reads {
  return parts.includes("all") ? "all" : [...new Set(parts.flat())].sort();
}

/** One sandbox, opened only when something needs it and replaced after `close`. */
export class Lease {
  private sandbox?: Promise<Sandbox>;
  private runner?: Runner;
  private reads: Reads[] = [];

  constructor(
    private open: OpenSandbox,
    public workspace: Workspace,
    private readonly root: string,
    /** Start a new Ansible for each run, as a learner does. */
    private readonly plain = false,
  ) {}

  get isOpen(): boolean {
    return this.runner !== undefined;
  }

  /** Hands a sandbox that is warm from one grade on to the next. */
  reassign(open: OpenSandbox, workspace: Workspace): this {
    [this.open, this.workspace] = [open, workspace];
    return this;
  }

  /** A runner in which nothing but the snapshot is to be seen. */
  async fresh(): Promise<Runner> {
    await this.restore();
    return this.current();
  }

  async current(): Promise<Runner> {
    if (!this.runner) {
      this.sandbox = this.open();
      this.runner = new Runner(await this.sandbox, this.root, this.plain);
    }
    const { runner } = this;
    await runner.load(this.workspace);
    return runner;
  }

  /** Cleans up after a check, and says what its runs have read. */
  async settle(): Promise<Reads> {
    await this.restore();
    return joinReads(this.reads.splice(0));
  }

  async close(): Promise<void> {
    const opening = this.sandbox;
    this.runner = undefined;
    this.reads.push("all");
    const sandbox = await opening?.catch(() => undefined);
    await sandbox?.dispose();
  }

  private async restore(): Promise<void> {
    if (!this.runner) return;
    const { clean, reads } = await this.runner.restore();
    this.reads.push(reads ?? "all");
    if (!clean) await this.close();
  }
}
