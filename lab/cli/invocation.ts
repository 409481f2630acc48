import type { ReportFormat } from "../../grader/report/formats.js";
import type { Invocation } from "../terminal/invocation.js";
import { learnerFor } from "./app.js";
import type { PodOptions } from "./options.js";
import { hostLocale, hostTerminal, interruption } from "./terminal.js";

interface Options extends PodOptions {
  format?: ReportFormat;
  lang?: string;
  watch?: boolean;
  cache?: boolean;
  plain?: boolean;
}

export async function hostInvocation(steps: (string | undefined)[], options: Options): Promise<Invocation> {
  return {
    learner: await learnerFor(options),
    terminal: hostTerminal,
    steps: steps.filter((step) => step !== undefined),
    format: options.format ?? "text",
    language: { asked: options.lang, locale: hostLocale() },
    watch: options.watch ?? false,
    signal: interruption(),
    cache: options.cache,
    plain: options.plain,
  };
}
