import { counted } from "../../../common/text.js";
import { closeJoinLink, openJoinLink } from "../../people/join-link.js";
import type { JoinTerms } from "../../store/join-links.js";
import { actorOf, openClass } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, options: JoinTerms & { close?: boolean }): Promise<void> {
  const course = openClass(cli);
  if (options.close) {
    const closed = closeJoinLink(course, actorOf(cli));
    if (cli.isJson) return cli.json({ closed: closed ?? null });
    if (!closed) return cli.print("No join link is open.");
    return cli.print(`The join link is closed. ${counted(closed.joined, "learner")} joined by it.`);
  }
  const earlier = course.joinLinks.current();
  const link = openJoinLink(course, options, actorOf(cli));
  if (earlier) cli.progress.step("The join link before this one is now closed.");
  if (cli.isJson) return cli.json({ link, ...course.joinLinks.current() });
  cli.print(link);
  const who = options.limit ? `Up to ${counted(options.limit, "learner")}` : "Anyone who has it";
  cli.progress.step(
    `${who} can join while \`lab class serve\` runs at that address.\nIt is shown only now. \`lab class join-link --close\` ends it.`,
  );
}
