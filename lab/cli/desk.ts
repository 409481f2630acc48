import type { LanguageWish } from "../../grader/exercise/lessons.js";
import type { ReportFormat } from "../../grader/report/formats.js";
import type { Report } from "../../grader/report/report.js";
import type { GradeRequest } from "../app/grade.js";
import type { Pod } from "../pods/pod.js";
import { openPod } from "./open-pod.js";
import type { PodOptions } from "./options.js";
import { hostLocale, hostTerminal, interruption, type Terminal } from "./terminal.js";

export type GradePod = (pod: Pod, request: GradeRequest) => Promise<Report>;

/** All that a learner's command needs, so that it runs alike on the host and for a client in a pod. */
export interface Desk {
  pod: Pod;
  terminal: Terminal;
  /** As typed. */
  steps: string[];
  format: ReportFormat;
  language: LanguageWish;
  watch: boolean;
  signal: AbortSignal;
  grade: GradePod;
}

interface Options extends PodOptions {
  format?: ReportFormat;
  lang?: string;
  watch?: boolean;
  cache?: boolean;
  plain?: boolean;
}

export async function hostDesk(steps: (string | undefined)[], options: Options): Promise<Desk> {
  return {
    pod: await openPod(options.pod),
    terminal: hostTerminal,
    steps: steps.filter((step) => step !== undefined),
    format: options.format ?? "text",
    language: { asked: options.lang, locale: hostLocale() },
    watch: options.watch ?? false,
    signal: interruption(),
    grade: async (pod, request) =>
      (await import("../app/grade.js")).gradePod(pod, { ...request, cache: options.cache, plain: options.plain }),
  };
}

export function gradeAt({ pod, grade, terminal, signal }: Desk, steps?: number[]): Promise<Report> {
  return grade(pod, { steps, signal, progress: terminal.progress });
}
