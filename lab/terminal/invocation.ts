import type { ReportFormat } from "../../grader/report/formats.js";
import type { Attempt } from "../model/attempt.js";
import type { Terminal } from "./terminal.js";

/** One call of a learner's command, which runs alike on the host and for a client in a pod. */
export interface Invocation {
  attempt: Attempt;
  /** Its screen has the language. */
  terminal: Terminal;
  /** As typed. */
  steps: string[];
  format: ReportFormat;
  signal: AbortSignal;
  watch?: boolean;
  /** Only the host has these two. */
  cache?: boolean;
  plain?: boolean;
}

/** The call of a command that has these options of its own, and grades nothing. */
export type InvocationWith<Options> = Pick<Invocation, "attempt" | "terminal"> &
  Partial<Pick<Invocation, "format"> & Options>;
