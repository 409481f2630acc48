import { bindCourse, platformNamed } from "../../lti/platforms.js";
import { actorOf } from "../app.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { confirmUnsent, describeBinding } from "../lti-output.js";
import type { DestructiveOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  name: string,
  options: DestructiveOptions & ReasonOptions & { context?: string },
): Promise<void> {
  const course = openClass(host);
  course.requireOpen();
  const platform = platformNamed(course, name);
  if (platform.course?.id !== options.context) await confirmUnsent(host, course, platform, options.yes);
  bindCourse(course, platform, options.context, actorOf(options));
  host.terminal.out(describeBinding(options.context));
}
