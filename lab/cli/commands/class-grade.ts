import { gradeLearners } from "../../app/class/actions.js";
import { chosenIds, openClass, progressBar, reportFailures } from "../class-output.js";
import type { ListOptions } from "../options.js";
import { hostTerminal, interruption } from "../terminal.js";
import { run as showStatus } from "./class-status.js";

export async function run(names: string[], options: ListOptions & { cache: boolean }): Promise<number> {
  const classroom = openClass();
  const ids = chosenIds(classroom, names, names.length === 0);
  const batch = { classroom, ids, signal: interruption(), onProgress: progressBar("Grading") };
  const outcomes = await gradeLearners(batch, options, hostTerminal.progress);
  await showStatus(options);
  return reportFailures(outcomes) || Number(outcomes.some(({ result }) => result?.passed !== result?.total));
}
