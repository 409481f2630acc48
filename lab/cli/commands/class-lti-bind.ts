import { bindCourse, platformNamed } from "../../lti/platforms.js";
import { actorOf, openClass } from "../app.js";
import type { Cli } from "../cli.js";
import { COURSE_LEFT, confirmUnsent, describeBinding } from "../lti-output.js";

export async function run(cli: Cli, name: string, options: { context?: string }): Promise<void> {
  const course = openClass(cli);
  course.requireOpen();
  const platform = platformNamed(course, name);
  const isMoved = platform.course?.id !== options.context;
  if (isMoved) await confirmUnsent(cli, course, platform);
  bindCourse(course, platform, options.context, actorOf(cli));
  if (platform.course && isMoved) cli.terminal.out(COURSE_LEFT);
  cli.terminal.out(describeBinding(platformNamed(course, platform.key)));
}
