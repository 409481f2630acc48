import { gradeAll } from "../../course/actions.js";
import { batchOf, chosenAssignments, chosenIds, openClass } from "../app.js";
import type { Cli } from "../cli.js";
import { run as showStatus } from "./class-status.js";

export async function run(cli: Cli, names: string[]): Promise<number> {
  const ids = names.length > 0 ? chosenIds(cli, names) : openClass(cli).ids();
  const batch = { ...batchOf(cli, "Grading", ids, chosenAssignments(cli)), signal: cli.host.interruption() };
  const outcomes = await gradeAll(batch, cli.options, cli.progress);
  await showStatus(cli);
  return cli.reportFailures(outcomes) || Number(outcomes.some(({ result }) => result?.passed !== result?.total));
}
