import { InputError } from "../../common/errors.js";
import { listed, printable } from "../../common/text.js";
import type { Purged } from "../course/purge.js";
import type { Assignment } from "../model/assignment.js";
import { assignmentNamed, assignmentsOf } from "../model/assignment.js";
import type { Batch, Outcome } from "../model/batch.js";
import { Course, type Member } from "../model/course.js";
import { describeSaved, losesAnything } from "../terminal/saved.js";
import type { Saved } from "../workspace/save.js";
import { appOf } from "./app.js";
import type { Host } from "./host.js";
import type { ExerciseOptions } from "./options.js";
import { warnAbout } from "./terminal.js";

const BAR_WIDTH = 30;

export const openClass = (host: Host): Course => Course.open(appOf(host));

/** A bar on a terminal; elsewhere a line at each quarter. */
export function progressBar(host: Host, label: string): Batch["onProgress"] {
  return (done, total) => {
    const filled = Math.round((BAR_WIDTH * done) / total);
    const line = `${label} [${"#".repeat(filled)}${"-".repeat(BAR_WIDTH - filled)}] ${done}/${total}`;
    if (host.streams.stderr.isTTY) host.terminal.progress.detail(line);
    else if (Math.floor((4 * done) / total) > Math.floor((4 * (done - 1)) / total)) host.terminal.progress.step(line);
  };
}

/** Names each pod that failed, grouped by cause. Returns the exit code. */
export function reportFailures(host: Host, outcomes: Outcome[]): number {
  const groups = new Map<string, string[]>();
  for (const { name, error } of outcomes) {
    const text = error && `${error.message}\n${error.fix}`;
    if (text) groups.set(text, [...(groups.get(text) ?? []), name]);
  }
  for (const [text, ids] of groups) host.terminal.err(printable(`lab: ${listed(ids)}: ${text}\n`));
  return Math.max(0, ...outcomes.map(({ error }) => error?.exitCode ?? 0));
}

/** Says what was neither saved nor left in place. */
export function reportLeftOut(host: Host, outcomes: Outcome<Saved>[]): void {
  for (const { name, result } of outcomes)
    if (result && losesAnything(result)) host.terminal.progress.step(`${name}: ${describeSaved(result)}`);
}

export function reportPurged(host: Host, outcomes: Outcome<Purged>[]): void {
  reportLeftOut(host, outcomes);
  for (const { name, result } of outcomes)
    if (result?.stale)
      warnAbout(host, name, `The figures may be stale. ${result.stale.reason} The next export tries to grade it.`);
}

export const succeeded = (outcomes: Outcome[]): string =>
  `${outcomes.filter(({ error }) => !error).length} of ${outcomes.length}`;

/** `find` says whom a name may mean. */
export function chosenIds(
  course: Course,
  names: string[],
  all: boolean | undefined,
  find = (name: string): Member => course.named(name),
): string[] {
  if (names.length > 0 === Boolean(all))
    throw new InputError("It is not clear which learners you mean.", "Give their ids, or --all, but not both.");
  return [...new Set((all ? course.members() : names.map(find)).map(({ id }) => id))];
}

/** The one that --exercise names, or else all. */
export function chosenAssignments(course: Course, { exercise }: ExerciseOptions): Assignment[] {
  return exercise === undefined ? assignmentsOf(course) : [assignmentNamed(course, exercise)];
}

export function describeChoice(ids: string[]): string {
  return ids.length > 5 ? `${ids.length} learners` : listed(ids);
}
