import { INSTRUCTOR, revoke } from "../../people/access.js";
import { actorOf, chosenIds, openClass } from "../app.js";
import { describeChoice } from "../class-output.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, names: string[], { instructor }: { instructor?: boolean }): Promise<void> {
  const course = openClass(cli);
  const isOnlyInstructor = instructor && names.length === 0 && !cli.options.all;
  const ids = isOnlyInstructor ? [] : chosenIds(cli, names, (name) => course.person(name));
  revoke(course, instructor ? [...ids, INSTRUCTOR] : ids, actorOf(cli));
  if (ids.length > 0)
    cli.print(
      `The tokens and keys of ${describeChoice(ids)} are revoked; work and points stay. \`lab class admit\` lets them in again.`,
    );
  if (instructor) cli.print("The instructor's links are revoked. `lab class admit --instructor` prints a new one.");
}
