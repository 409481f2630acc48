import { InputError } from "../../common/errors.js";
import { listed, printable } from "../../common/text.js";
import type { Batch, Outcome } from "../app/class/batch.js";
import { Classroom } from "../app/class/classroom.js";
import type { Saved } from "../pods/save.js";
import { describeSaved } from "../terminal/saved.js";
import { app } from "./app.js";
import { hostTerminal } from "./terminal.js";

const BAR_WIDTH = 30;

export const openClass = (): Classroom => Classroom.open(app);

/** A bar on a terminal; elsewhere a line at each quarter. */
export function progressBar(label: string): Batch["onProgress"] {
  return (done, total) => {
    const filled = Math.round((BAR_WIDTH * done) / total);
    const line = `${label} [${"#".repeat(filled)}${"-".repeat(BAR_WIDTH - filled)}] ${done}/${total}`;
    if (process.stderr.isTTY) hostTerminal.progress.detail(line);
    else if (Math.floor((4 * done) / total) > Math.floor((4 * (done - 1)) / total)) hostTerminal.progress.step(line);
  };
}

/** Names each pod that failed, grouped by cause. Returns the exit code. */
export function reportFailures(outcomes: Outcome[]): number {
  const groups = new Map<string, string[]>();
  for (const { id, error } of outcomes) {
    const text = error && `${error.message}\n${error.fix}`;
    if (text) groups.set(text, [...(groups.get(text) ?? []), id]);
  }
  for (const [text, ids] of groups) hostTerminal.err(printable(`lab: ${listed(ids)}: ${text}\n`));
  return Math.max(0, ...outcomes.map(({ error }) => error?.exitCode ?? 0));
}

/** Says what --skip-large has cost. */
export function reportLeftOut(outcomes: Outcome<Saved>[]): void {
  for (const { id, result } of outcomes)
    if (result?.leftOut.length) hostTerminal.progress.step(`${id}: ${describeSaved(result)}`);
}

export const succeeded = (outcomes: Outcome[]): string =>
  `${outcomes.filter(({ error }) => !error).length} of ${outcomes.length}`;

export function chosenIds(classroom: Classroom, names: string[], all: boolean | undefined): string[] {
  if (names.length > 0 === Boolean(all))
    throw new InputError("It is not clear which learners you mean.", "Give their ids, or --all, but not both.");
  return [...new Set((all ? classroom.members() : names.map((name) => classroom.named(name))).map(({ id }) => id))];
}

export function describeChoice(ids: string[]): string {
  return ids.length > 5 ? `${ids.length} learners` : listed(ids);
}
