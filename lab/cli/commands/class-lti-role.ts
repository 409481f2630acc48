import { InputError } from "../../../common/errors.js";
import { oneLine } from "../../../common/text.js";
import { decideRole } from "../../lti/teachers.js";
import { actorOf, openClass } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, name: string, role: string): Promise<void> {
  if (role !== "instructor" && role !== "ta")
    throw new InputError(`${oneLine(role)} is no role that a teacher can be given.`, "Give instructor or ta.");
  const course = openClass(cli);
  const { id } = course.person(name);
  decideRole(course, id, role, actorOf(cli));
  cli.print(`${id} gets ${role === "ta" ? "a TA's" : "the instructor's"} board at each launch from now on.`);
}
