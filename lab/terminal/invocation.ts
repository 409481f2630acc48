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
  watch: boolean;
  signal: AbortSignal;
  /** Only the host has these two. */
  cache?: boolean;
  plain?: boolean;
}
