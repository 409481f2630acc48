import type { Exercise } from "../../grader/exercise/exercise.js";
import type { ReportFormat } from "../../grader/report/formats.js";
import { inLanguageOf, preferenceFor } from "../terminal/speaking.js";
import type { Invocation, Terminal } from "../terminal/terminal.js";
import { attemptFor } from "./app.js";
import type { Cli } from "./cli.js";
import { hostLocale } from "./host.js";

/** In the language of --lang, or else of the locale. */
export function terminalInLanguage(
  { terminal, options: { format = "text", lang } }: Cli,
  exercise: Exercise,
): Terminal {
  return inLanguageOf(terminal, exercise, preferenceFor(format, { asked: lang, locale: hostLocale() }));
}

export async function hostInvocation(cli: Cli, ...steps: (string | undefined)[]): Promise<Invocation> {
  const { format = "text", cache, plain } = cli.options;
  const attempt = await attemptFor(cli);
  return {
    attempt,
    terminal: terminalInLanguage(cli, attempt.exercise()),
    steps: steps.filter((step) => step !== undefined),
    format: format as ReportFormat,
    signal: cli.host.interruption(),
    cache,
    plain,
  };
}
