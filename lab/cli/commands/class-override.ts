import { InputError } from "../../../common/errors.js";
import { comment, override, requireShortComment } from "../../course/adjust.js";
import { markFor } from "../../course/gradebook.js";
import { assignmentNamed } from "../../model/assignment.js";
import { actorOf } from "../app.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  name: string,
  options: ExerciseOptions & ReasonOptions & { points?: number; clear?: boolean; comment?: string },
): Promise<void> {
  if (options.points === undefined && !options.clear)
    throw new InputError("An override needs its points.", "Add --points N, or --clear to take one back.");
  const course = openClass(host);
  const assignment = assignmentNamed(course, options.exercise);
  const { id } = course.named(name);
  const before = markFor(assignment, id).points;
  requireShortComment(options.comment ?? "");
  override(assignment, id, options.points ?? null, actorOf(options));
  if (options.comment !== undefined) comment(assignment, id, options.comment, actorOf(options));
  const { points, possible, overridden } = markFor(assignment, id);
  const outlook = overridden ? "Later work changes nothing, until --clear." : "The work decides again.";
  host.terminal.out(
    `${assignment.nameFor(id)} has ${points} of ${possible} points, in place of ${before}. ${outlook}\n`,
  );
}
