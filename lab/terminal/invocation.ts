import type { LanguagePreference } from "../../grader/exercise/lessons.js";
import type { ReportFormat } from "../../grader/report/formats.js";
import type { Learner } from "../app/learner.js";
import type { Terminal } from "./terminal.js";

/** One call of a learner's command, which runs alike on the host and for a client in a pod. */
export interface Invocation {
  learner: Learner;
  terminal: Terminal;
  /** As typed. */
  steps: string[];
  format: ReportFormat;
  language: LanguagePreference;
  watch: boolean;
  signal: AbortSignal;
  /** Only the host has these two. */
  cache?: boolean;
  plain?: boolean;
}
