import { admit, issueLogin, keyOf } from "../../people/access.js";
import { table } from "../../terminal/table.js";
import { printJson } from "../../terminal/terminal.js";
import { actorOf } from "../app.js";
import { chosenIds, describeChoice, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ListOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  names: string[],
  { all, format, reason }: ReasonOptions & ListOptions & { all?: boolean },
): Promise<void> {
  const course = openClass(host);
  const ids = chosenIds(course, names, all, (name) => course.person(name));
  admit(course, ids, actorOf({ reason }));
  const logins = ids.map((id) => ({ id, ...issueLogin(course, id) }));
  const keyed = ids.filter((id) => keyOf(course, id));
  if (keyed.length > 0)
    host.terminal.progress.step(
      `The roster key of ${describeChoice(keyed)} works too. If it has leaked, replace it in the roster.`,
    );
  if (format === "json") return printJson(host.terminal, { logins });
  host.terminal.out(
    table([
      ["ID", "SSH", "TOKEN", "LINK"],
      ...logins.map(({ id, ssh = "", token = "", link = "" }) => [id, ssh, token, link]),
    ]),
  );
}
