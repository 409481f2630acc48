import { posix } from "node:path";
import { createInterface } from "node:readline";
import { SystemError } from "../../common/errors.js";
import { oneLine } from "../../common/text.js";
import { type Entry, type FileState, inOrder, type Workspace } from "../../common/workspace/workspace.js";
import { type Limits, RUN_LIMITS } from "./limits.js";
import { type Request, type RunRequest, requestSchema, type SentEntry } from "./requests.js";
import { type Sandbox, WRITABLE_FOLDERS } from "./sandbox.js";

export interface Run {
  exitCode: number;
  /** The limit that ended the run. */
  stopped: keyof Limits | null;
  limits: Limits;
  stdout: string;
  stderr: string;
  /** Written by a process that also ran learner code, so to be parsed and not trusted. */
  events: unknown[];
}

export class RunnerLost extends SystemError {
  constructor(
    detail: string,
    readonly duringLearnerCode: boolean,
  ) {
    super(`The sandbox ended unexpectedly${detail && `: ${detail}`}.`, "Grade again; if it recurs, run `lab doctor`.");
  }
}

export class GraderCrash extends SystemError {
  constructor(trace: string) {
    super(
      `The grader's own code failed in the sandbox: ${oneLine(trace.slice(-600))}`,
      "This is a fault in lab, not in the work. Report it with this message; `lab grade --plain` may get round it.",
    );
  }
}

const REPLY_DEADLINE_MS = 10 * 60_000;
// A multiple of three, so that each piece is whole in base64.
const PIECE_BYTES = 3 << 16;

/** The grader's end of the line to the runner. Paths are relative to the workspace. */
export class Runner {
  private readonly replies: AsyncIterator<string>;
  private errors = "";
  private dirty = false;
  private retired = false;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly root: string,
  ) {
    sandbox.stdin.write("\n");
    const lines = createInterface({ input: sandbox.stdout });
    this.replies = lines[Symbol.asyncIterator]();
    sandbox.stdout.on("close", () => lines.close());
    sandbox.stderr.on("data", (chunk: Buffer) => {
      this.errors = `${this.errors}${chunk}`.slice(-500);
    });
  }

  async load(workspace: Workspace): Promise<void> {
    await this.write(workspace);
    await this.ask({ op: "begin", workspace: this.root, writable: WRITABLE_FOLDERS });
  }

  /** Ends every process, and undoes every write since `load`. False if the sandbox must be replaced instead. */
  async restore(): Promise<boolean> {
    if (this.retired) return false;
    return !this.dirty || this.ask<boolean>({ op: "restore" });
  }

  /** Keeps later checks out of this sandbox. Learner code runs in forks of the runner, and so inherits its memory. */
  retire(): void {
    this.retired = true;
  }

  async write(files: Workspace): Promise<void> {
    let batch: SentEntry[] = [];
    let batchBytes = 0;
    for (const [path, { type, mode, data }] of inOrder(files)) {
      for (let start = 0; start === 0 || start < data.length; start += PIECE_BYTES) {
        const piece = data.subarray(start, start + PIECE_BYTES);
        batch.push({ path: this.absolute(path), type, mode, data: piece.toString("base64"), append: start > 0 });
        batchBytes += piece.length + path.length + 100;
        if (batchBytes < PIECE_BYTES) continue;
        await this.ask({ op: "write", entries: batch });
        [batch, batchBytes] = [[], 0];
      }
    }
    if (batch.length > 0) await this.ask({ op: "write", entries: batch });
  }

  async remove(paths: string[]): Promise<void> {
    await this.ask({ op: "remove", paths: paths.map((path) => this.absolute(path)) });
  }

  async read(paths: string[]): Promise<Map<string, FileState>> {
    const states = await this.ask<FileState[]>({ op: "read", paths: paths.map((path) => this.absolute(path)) });
    return new Map(paths.map((path, index) => [path, states[index] ?? { type: "missing" }]));
  }

  /** The workspace as it now stands. Only for an author's own content, since it has no size limit. */
  async collect(): Promise<Workspace> {
    type Collected = Pick<Entry, "type" | "mode"> & { path: string; data: string };
    const entries = await this.ask<Collected[]>({ op: "collect" });
    const mtime = new Date();
    return new Map(
      entries.map(({ path, data, ...rest }) => [path, { ...rest, mtime, data: Buffer.from(data, "base64") }]),
    );
  }

  shell(command: string, env: Record<string, string> = {}): Promise<Run> {
    return this.run({ op: "shell", command, env });
  }

  async run(request: RunRequest, limits = RUN_LIMITS): Promise<Run> {
    const { crash, ...run } = await this.ask<Run & { crash: string | null }>({ ...request, limits });
    if (crash !== null && !run.stopped) throw new GraderCrash(crash);
    return { ...run, limits };
  }

  private absolute(path: string): string {
    return posix.resolve(this.root, path);
  }

  private async ask<Value>(request: Request): Promise<Value> {
    this.dirty = !["begin", "restore"].includes(request.op) && (this.dirty || request.op !== "read");
    this.sandbox.stdin.write(`${JSON.stringify(requestSchema.parse(request))}\n`);
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      const late = new SystemError(
        "The sandbox gave no answer in ten minutes.",
        "Grade again when the machine is less busy.",
      );
      timer = setTimeout(reject, REPLY_DEADLINE_MS, late);
    });
    const line = await Promise.race([this.replies.next(), deadline]).finally(() => clearTimeout(timer));
    if (line.done) throw new RunnerLost(oneLine(this.errors), "limits" in request);
    const reply = JSON.parse(line.value) as { value: Value; error?: string };
    if (reply.error) throw new RunnerLost(oneLine(reply.error), false);
    return reply.value;
  }
}
