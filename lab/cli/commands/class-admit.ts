import { admit, issueLogin, keyOf } from "../../people/access.js";
import { table } from "../../terminal/table.js";
import { actorOf, chosenIds, openClass } from "../app.js";
import { describeChoice } from "../class-output.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, names: string[]): Promise<void> {
  const course = openClass(cli);
  const ids = chosenIds(cli, names, (name) => course.person(name));
  admit(course, ids, actorOf(cli));
  const logins = ids.map((id) => ({ id, ...issueLogin(course, id) }));
  const keyed = ids.filter((id) => keyOf(course, id));
  if (keyed.length > 0)
    cli.progress.step(
      `The roster key of ${describeChoice(keyed)} works too. If it has leaked, replace it in the roster.`,
    );
  if (cli.isJson) return cli.json({ logins });
  const rows = logins.map(({ id, ssh = "", token = "", link = "" }) => [id, ssh, token, link]);
  cli.terminal.out(table([["ID", "SSH", "TOKEN", "LINK"], ...rows]));
}
