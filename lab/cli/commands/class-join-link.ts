import { counted } from "../../../common/text.js";
import { closeJoinLink, currentJoinLink, openJoinLink } from "../../people/join-link.js";
import type { JoinTerms } from "../../store/join-links.js";
import { printJson } from "../../terminal/terminal.js";
import { actorOf } from "../app.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ListOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  options: JoinTerms & ListOptions & ReasonOptions & { close?: boolean },
): Promise<void> {
  const course = openClass(host);
  if (options.close) {
    const closed = closeJoinLink(course, actorOf(options));
    if (options.format === "json") return printJson(host.terminal, { closed: closed ?? null });
    return host.terminal.out(
      closed
        ? `The join link is closed. ${counted(closed.joined, "learner")} joined by it.\n`
        : "No join link is open.\n",
    );
  }
  const earlier = currentJoinLink(course);
  const link = openJoinLink(course, options, actorOf(options));
  if (earlier) host.terminal.progress.step("The join link before this one is now closed.");
  if (options.format === "json") return printJson(host.terminal, { link, ...currentJoinLink(course) });
  host.terminal.out(`${link}\n`);
  const who = options.limit ? `Up to ${counted(options.limit, "learner")}` : "Anyone who has it";
  host.terminal.progress.step(
    `${who} can join while \`lab class serve\` runs at that address.\nIt is shown only now. \`lab class join-link --close\` ends it.`,
  );
}
