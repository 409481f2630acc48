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
  private loaded?: Workspace;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly root: string,
    plain = false,
  ) {
    sandbox.stdin.write("\n");
    this.send({ op: "set_up", workspace: root, writable: WRITABLE_FOLDERS, plain });
    const lines = createInterface({ input: sandbox.stdout });
    this.replies = lines[Symbol.asyncIterator]();
    sandbox.stdout.on("close", () => lines.close());
    sandbox.stderr.on("data", (chunk: Buffer) => {
      this.errors = `${this.errors}${chunk}`.slice(-500);
    });
  }

  /** Makes this the workspace that `restore` returns to. Only what differs from the last one is sent. */
  async load(workspace: Workspace): Promise<void> {
    const before: Workspace = this.loaded ?? new Map();
    if (before === workspace) return;
    const isSame = (one: Entry, other: Entry | undefined): boolean =>
      one.type === other?.type && one.mode === other.mode && one.data.equals(other.data);
    const gone = [...before.keys()].filter((path) => !workspace.has(path));
    if (gone.length > 0) await this.remove(gone);
    await this.write(new Map([...workspace].filter(([path, entry]) => !isSame(entry, before.get(path)))));
    await this.ask({ op: "begin" });
    this.loaded = workspace;
  }

  /**
   * Ends every process, and undoes every write since `load`. Unless `clean`, the sandbox must be replaced.
   * `reads` are the files whose bytes could have mattered meanwhile, or null if that is not known.
   */
  async restore(): Promise<{ clean: boolean; reads: string[] | null }> {
    return this.dirty ? this.ask({ op: "restore" }) : { clean: true, reads: [] };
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
    if (paths.length === 0) return new Map();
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

  private send(request: Request): void {
    this.sandbox.stdin.write(`${JSON.stringify(requestSchema.parse(request))}\n`);
  }

  private async ask<Value>(request: Request): Promise<Value> {
    this.dirty = !["begin", "restore"].includes(request.op);
    this.send(request);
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
