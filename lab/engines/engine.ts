import type { Readable, Writable } from "node:stream";
import type { Progress } from "../../common/progress.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import type { Sandbox } from "../../grader/sandbox/sandbox.js";

export const SSH_PORT = 2222;
export const POD_LIMITS = { memoryBytes: 1 << 30, pids: 512, cpus: 2 };
export const SANDBOX_FOLDER_MEGABYTES = 256;
/** Enough for sshd and Ansible, and for the `chown` and `kill` that a learner expects of root. */
export const CAPABILITIES = [
  "SETUID",
  "SETGID",
  "SYS_CHROOT",
  "AUDIT_WRITE",
  "CHOWN",
  "DAC_OVERRIDE",
  "FOWNER",
  "KILL",
];

export interface Image {
  reference: string;
  /** Changes whenever the content does. */
  identity: string;
}

/** Names a pod and its workspace folder. */
export interface PodAddress {
  id: string;
  root: string;
}

export interface PodSpec {
  image: Image;
  /** Publishes sshd on this port of 127.0.0.1. Without it the pod has no network. */
  port?: number;
}

export interface PodState {
  running: boolean;
  imageIdentity: string;
  port?: number;
  root?: string;
}

export interface TerminalSize {
  columns: number;
  rows: number;
}

export interface PodProcess {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Settles once the output has been read to its end. */
  exitCode: Promise<number>;
  resize(size: TerminalSize): void;
  /** Drops the connection. The process ends only if it minds its input closing. */
  disconnect(): void;
}

export interface Engine {
  /** Where it cannot, the host's agent forwards the port. */
  readonly publishesPorts: boolean;
  /** Whether no more sandboxes than `capacity` can exist at once, and each for a limited time. */
  readonly rationsSandboxes: boolean;
  describe(): Promise<string>;
  findImage(packages: string[]): Promise<Image | undefined>;
  provideImage(packages: string[], progress: Progress): Promise<Image>;

  find(id: string): Promise<PodState | undefined>;
  /** Whether each pod whose id starts with `prefix` is running. */
  list(prefix: string): Promise<Map<string, boolean>>;
  /** Makes a stopped pod, with the workspace that its id had before, if any. */
  create(pod: PodAddress, spec: PodSpec): Promise<void>;
  /**
   * Makes a new pod in place of any old one, with exactly this workspace. It may be left running.
   * `signal` is asked before each step that changes the engine.
   */
  renew(
    pod: PodAddress,
    spec: PodSpec,
    workspace: Workspace,
    signal?: Pick<AbortSignal, "throwIfAborted">,
  ): Promise<void>;
  start(id: string): Promise<void>;
  stop(id: string): Promise<void>;
  remove(id: string, options: { workspace: boolean }): Promise<void>;
  exec(id: string, command: string[], terminal?: TerminalSize): Promise<PodProcess>;

  /** Bytes that each pod whose id starts with `prefix` has written, its workspace included. */
  diskUsage(prefix: string): Promise<Map<string, number>>;
  hasWorkspace(id: string): Promise<boolean>;
  /** A tar of the workspace, whether or not the pod runs. `still` holds writers off, where the engine can. */
  readWorkspace<Result>(pod: PodAddress, read: (tar: Readable) => Promise<Result>, still?: boolean): Promise<Result>;

  /** One in the `background` gives way to the others when the cores are busy, where the engine can arrange that. */
  openSandbox(image: Image, background?: boolean): Promise<Sandbox>;
  /** How many sandboxes can usefully run at once. */
  capacity(): Promise<number>;
}
