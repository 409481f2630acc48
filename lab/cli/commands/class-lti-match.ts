import { shellWord } from "../../../common/shell-word.js";
import { rematch } from "../../lti/people.js";
import { actorOf, openClass } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, name: string, rightName: string): Promise<void> {
  const course = openClass(cli);
  const [from, to] = [course.recordOf(name).id, course.person(rightName).id];
  rematch(course, from, to, actorOf(cli));
  cli.terminal.out(`That user's launches now open ${to}, whose points go to them. The logins of both have ended.
${from} keeps its own work. If it was a double, \`lab class remove ${shellWord(from)}\` takes it out.
`);
}
