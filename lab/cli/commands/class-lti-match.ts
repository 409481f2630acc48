import { shellWord } from "../../../common/shell-word.js";
import { rematch } from "../../lti/rematch.js";
import { actorOf } from "../app.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ReasonOptions } from "../options.js";

export async function run(host: Host, name: string, rightName: string, options: ReasonOptions): Promise<void> {
  const course = openClass(host);
  const [from, to] = [course.recordOf(name).id, course.person(rightName).id];
  rematch(course, from, to, actorOf(options));
  host.terminal.out(`That user's launches now open ${to}, whose points go to them. The logins of both have ended.
${from} keeps its own work. If it was a double, \`lab class remove ${shellWord(from)}\` takes it out.
`);
}
