import { bindCourse, platformNamed } from "../../lti/platforms.js";
import { actorOf, openClass } from "../app.js";
import type { Cli } from "../cli.js";
import { confirmUnsent, describeBinding } from "../lti-output.js";

export async function run(cli: Cli, name: string, options: { context?: string }): Promise<void> {
  const course = openClass(cli);
  course.requireOpen();
  const platform = platformNamed(course, name);
  if (platform.course?.id !== options.context) await confirmUnsent(cli, course, platform);
  bindCourse(course, platform, options.context, actorOf(cli));
  cli.terminal.out(describeBinding(options.context));
}
