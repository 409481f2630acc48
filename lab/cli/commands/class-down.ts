import { forEachLearner } from "../../app/class/batch.js";
import { Classroom } from "../../app/class/classroom.js";
import { stop } from "../../pods/lifecycle.js";
import { purge } from "../../pods/replace.js";
import { progressBar, reportFailures, reportLeftOut, succeeded } from "../class-output.js";
import type { DestructiveOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(options: DestructiveOptions & { purge?: boolean }): Promise<number> {
  const classroom = Classroom.open();
  const ids = classroom
    .learners()
    .map(({ id }) => id)
    .filter((id) => classroom.podOf(id).stored);
  if (!options.purge) {
    const outcomes = await forEachLearner(ids, (id) => stop(classroom.podOf(id)), progressBar("Stopping"));
    hostTerminal.out(`${succeeded(outcomes)} pods are stopped, and all work is kept. A login starts a pod again.\n`);
    return reportFailures(outcomes);
  }
  await confirm(`Take snapshots, then remove ${ids.length} pods and their workspaces?`, options.yes);
  const outcomes = await forEachLearner(ids, (id) => purge(classroom.podOf(id), options), progressBar("Removing"));
  reportLeftOut(outcomes);
  if (outcomes.every(({ error }) => !error)) classroom.set({ purged: true });
  hostTerminal.out(
    `${succeeded(outcomes)} pods are removed. \`lab class export\` still has the grades and the work.\n`,
  );
  return reportFailures(outcomes);
}
