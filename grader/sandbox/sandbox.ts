import type { Readable, Writable } from "node:stream";

/** The only folders a sandbox may write to, besides /dev. The runner resets them between runs. */
export const WRITABLE_FOLDERS = ["/root", "/tmp", "/var/tmp", "/var/log", "/var/lib/lab", "/run", "/home", "/srv"];

export const RUNNER_COMMAND = ["python3", "-I", "-m", "lab_runner"];

/** A throwaway container without network whose first process is the runner. It ends when `stdin` closes. */
export interface Sandbox {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  dispose(): Promise<void>;
}

export type OpenSandbox = () => Promise<Sandbox>;
