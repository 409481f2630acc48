import { INSTRUCTOR, revoke } from "../../people/access.js";
import { actorOf } from "../app.js";
import { chosenIds, describeChoice, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  names: string[],
  { all, instructor, reason }: ReasonOptions & { all?: boolean; instructor?: boolean },
): Promise<void> {
  const course = openClass(host);
  const ids =
    instructor && names.length === 0 && !all ? [] : chosenIds(course, names, all, (name) => course.person(name));
  revoke(course, instructor ? [...ids, INSTRUCTOR] : ids, actorOf({ reason }));
  if (ids.length > 0)
    host.terminal.out(
      `The tokens and keys of ${describeChoice(ids)} are revoked; work and points stay. \`lab class admit\` lets them in again.\n`,
    );
  if (instructor)
    host.terminal.out("The instructor's links are revoked. `lab class serve` prints a new one when it starts.\n");
}
