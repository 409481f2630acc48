import { INVITATION_DAYS, invite } from "../../lti/dynamic-registration.js";
import { printJson } from "../../terminal/terminal.js";
import { actorOf } from "../app.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { warnIfLocal } from "../lti-output.js";
import type { ListOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  sites: string[],
  options: ListOptions & ReasonOptions & { context?: string },
): Promise<void> {
  const course = openClass(host);
  course.requireOpen();
  const link = invite(course, sites, options.context, actorOf(options));
  warnIfLocal(host, course);
  if (options.format === "json") return printJson(host.terminal, { link });
  host.terminal.out(`${link}\n`);
  host.terminal.progress.step(
    `The LMS's administrator enters this as the tool's dynamic registration URL, while \`lab class serve\` runs.\nIt is shown only now, and works once, within ${INVITATION_DAYS} days.`,
  );
}
