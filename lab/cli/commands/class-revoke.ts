import { Classroom } from "../../app/class/classroom.js";
import { INSTRUCTOR } from "../../app/store/tokens.js";
import { chosenIds, describeChoice } from "../class-output.js";
import { hostTerminal } from "../terminal.js";

export async function run(
  names: string[],
  { all, instructor }: { all?: boolean; instructor?: boolean },
): Promise<void> {
  const classroom = Classroom.open();
  const ids = instructor && names.length === 0 && !all ? [] : chosenIds(classroom, names, all);
  for (const holder of instructor ? [...ids, INSTRUCTOR] : ids) classroom.tokens.revoke(holder);
  if (ids.length > 0)
    hostTerminal.out(
      `The tokens of ${describeChoice(ids)} are revoked. \`lab class export --format logins\` issues new ones.\n`,
    );
  if (instructor)
    hostTerminal.out("The instructor's links are revoked. `lab class serve` prints a new one when it starts.\n");
}
