import { admit, issueLogin, keyOf, newBoardLink } from "../../people/access.js";
import { table } from "../../terminal/table.js";
import { actorOf, chosenIds, openClass } from "../app.js";
import { describeChoice } from "../class-output.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, names: string[], { instructor }: { instructor?: boolean }): Promise<void> {
  const course = openClass(cli);
  const isOnlyInstructor = instructor && names.length === 0 && !cli.options.all;
  const ids = isOnlyInstructor ? [] : chosenIds(cli, names, (name) => course.person(name));
  if (!isOnlyInstructor) admit(course, ids, actorOf(cli));
  const boardLink = instructor ? newBoardLink(course, actorOf(cli), "admit") : undefined;
  const logins = ids.map((id) => ({ id, ...issueLogin(course, id) }));
  const keyed = ids.filter((id) => keyOf(course, id));
  if (keyed.length > 0)
    cli.progress.step(
      `The roster key of ${describeChoice(keyed)} works too. If it has leaked, replace it in the roster.`,
    );
  if (cli.isJson) return cli.json({ logins, boardLink });
  if (boardLink) cli.terminal.out(`Your board: ${boardLink}\n`);
  if (isOnlyInstructor) return;
  const rows = logins.map(({ id, ssh = "", token = "", link = "" }) => [id, ssh, token, link]);
  cli.terminal.out(table([["ID", "SSH", "TOKEN", "LINK"], ...rows]));
}
