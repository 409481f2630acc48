import { counted } from "../../../common/text.js";
import { closeJoinLink, currentJoinLink, openJoinLink } from "../../app/class/join-link.js";
import type { JoinTerms } from "../../app/store/join-links.js";
import { printJson } from "../../terminal/terminal.js";
import { actOf, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ListOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  options: JoinTerms & ListOptions & ReasonOptions & { close?: boolean },
): Promise<void> {
  const classroom = openClass(host);
  if (options.close) {
    const closed = closeJoinLink(classroom, actOf(options));
    if (options.format === "json") return printJson(host.terminal, { closed: closed ?? null });
    return host.terminal.out(
      closed
        ? `The join link is closed. ${counted(closed.joined, "learner")} joined by it.\n`
        : "No join link is open.\n",
    );
  }
  const earlier = currentJoinLink(classroom);
  const link = openJoinLink(classroom, options, actOf(options));
  if (earlier) host.terminal.progress.step("The join link before this one is now closed.");
  if (options.format === "json") return printJson(host.terminal, { link, ...currentJoinLink(classroom) });
  host.terminal.out(`${link}\n`);
  const who = options.limit ? `Up to ${counted(options.limit, "learner")}` : "Anyone who has it";
  host.terminal.progress.step(
    `${who} can join while \`lab class serve\` runs at that address.\nIt is shown only now. \`lab class join-link --close\` ends it.`,
  );
}
