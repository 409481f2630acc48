import { INVITATION_DAYS, invite } from "../../lti/dynamic-registration.js";
import { actorOf, openClass } from "../app.js";
import type { Cli } from "../cli.js";
import { warnIfLocal } from "../lti-output.js";

export async function run(cli: Cli, sites: string[], options: { context?: string }): Promise<void> {
  const course = openClass(cli);
  course.requireOpen();
  const link = invite(course, sites, options.context, actorOf(cli));
  warnIfLocal(cli, course);
  if (cli.isJson) return cli.json({ link });
  cli.print(link);
  cli.progress.step(
    `The LMS's administrator enters this as the tool's dynamic registration URL, while \`lab class serve\` runs.\nIt is shown only now, and works once, within ${INVITATION_DAYS} days.`,
  );
}
