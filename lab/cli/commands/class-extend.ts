import { InputError } from "../../../common/errors.js";
import { extend } from "../../course/adjust.js";
import { markFor } from "../../course/gradebook.js";
import { assignmentNamed } from "../../model/assignment.js";
import { shownTime } from "../../scoring/times.js";
import { actorOf } from "../app.js";
import { chosenIds, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ReasonOptions } from "../options.js";
import { warnAbout } from "../terminal.js";

export async function run(
  host: Host,
  names: string[],
  options: ExerciseOptions & ReasonOptions & { all?: boolean; due?: string; clear?: boolean },
): Promise<void> {
  if (options.due === undefined && !options.clear)
    throw new InputError("An extension needs its time.", 'Add it, as in --due "2027-04-22 23:59".');
  const course = openClass(host);
  const assignment = assignmentNamed(course, options.exercise);
  const ids = chosenIds(course, names, options.all);
  const before = ids.map((id) => markFor(assignment, id).points);
  for (const { name, result } of await extend(assignment, ids, options.due ?? null, actorOf(options)))
    if (result) warnAbout(host, name, `The figures may be stale. ${result.reason}`);
  const { zone } = assignment;
  for (const [index, id] of ids.entries()) {
    const { due = "", points, possible, overridden } = markFor(assignment, id);
    const change = overridden ? ", as overridden" : points === before[index] ? "" : `, in place of ${before[index]}`;
    host.terminal.out(
      `${assignment.nameFor(id)} is due at ${shownTime(due, zone)} (${zone}), and has ${points} of ${possible} points${change}.\n`,
    );
  }
}
