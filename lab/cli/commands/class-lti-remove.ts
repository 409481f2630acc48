import { platformNamed, removePlatform } from "../../lti/platforms.js";
import { actorOf, openClass } from "../app.js";
import type { Cli } from "../cli.js";
import { COURSE_LEFT, confirmUnsent } from "../lti-output.js";

export async function run(cli: Cli, name: string): Promise<void> {
  const course = openClass(cli);
  const platform = platformNamed(course, name);
  await confirmUnsent(cli, course, platform);
  removePlatform(course, platform, actorOf(cli));
  cli.print(`${platform.issuer} is removed. Its people and their points are kept.`);
  if (platform.course) cli.terminal.out(COURSE_LEFT);
}
