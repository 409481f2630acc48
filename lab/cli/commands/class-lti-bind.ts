import { bindCourse, platformNamed } from "../../app/lti/platforms.js";
import { actOf, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { confirmUnsent, describeBinding } from "../lti-output.js";
import type { DestructiveOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  name: string,
  options: DestructiveOptions & ReasonOptions & { context?: string },
): Promise<void> {
  const classroom = openClass(host);
  classroom.requireOpen();
  const platform = platformNamed(classroom, name);
  if (platform.course?.id !== options.context) await confirmUnsent(host, classroom, platform, options.yes);
  bindCourse(classroom, platform, options.context, actOf(options));
  host.terminal.out(describeBinding(options.context));
}
