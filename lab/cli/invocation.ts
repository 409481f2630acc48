import type { ReportFormat } from "../../grader/report/formats.js";
import type { Invocation } from "../terminal/invocation.js";
import { inLanguageOf, preferenceFor } from "../terminal/speaking.js";
import { attemptFor } from "./app.js";
import type { Host } from "./host.js";
import type { PodOptions, ReasonOptions } from "./options.js";
import { hostLocale } from "./terminal.js";

interface Options extends PodOptions, ReasonOptions {
  format?: ReportFormat;
  lang?: string;
  watch?: boolean;
  cache?: boolean;
  plain?: boolean;
}

export async function hostInvocation(host: Host, steps: (string | undefined)[], options: Options): Promise<Invocation> {
  const { format = "text", lang } = options;
  const attempt = await attemptFor(host, options);
  return {
    attempt,
    terminal: inLanguageOf(
      host.terminal,
      attempt.exercise(),
      preferenceFor(format, { asked: lang, locale: hostLocale() }),
    ),
    steps: steps.filter((step) => step !== undefined),
    format,
    watch: options.watch ?? false,
    signal: host.interruption(),
    cache: options.cache,
    plain: options.plain,
  };
}
