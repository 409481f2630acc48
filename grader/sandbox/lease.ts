import type { Workspace } from "../../common/workspace/workspace.js";
import { Runner } from "./runner.js";
import type { OpenSandbox, Sandbox } from "./sandbox.js";

/** One sandbox, opened only when something needs it and replaced after `close`. */
export class Lease {
  private sandbox?: Promise<Sandbox>;
  private runner?: Runner;

  constructor(
    private readonly open: OpenSandbox,
    private readonly workspace: Workspace,
    private readonly root: string,
  ) {}

  /** A runner in which nothing but the snapshot is to be seen. */
  async fresh(): Promise<Runner> {
    const runner = await this.current();
    if (await runner.restore()) return runner;
    await this.close();
    return this.current();
  }

  async current(): Promise<Runner> {
    if (this.runner) return this.runner;
    this.sandbox = this.open();
    const runner = new Runner(await this.sandbox, this.root);
    await runner.load(this.workspace);
    this.runner = runner;
    return runner;
  }

  async close(): Promise<void> {
    const opening = this.sandbox;
    this.runner = undefined;
    const sandbox = await opening?.catch(() => undefined);
    await sandbox?.dispose();
  }
}
