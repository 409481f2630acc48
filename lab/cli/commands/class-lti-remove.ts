import { platformNamed, removePlatform } from "../../lti/platforms.js";
import { actorOf } from "../app.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { confirmUnsent } from "../lti-output.js";
import type { DestructiveOptions, ReasonOptions } from "../options.js";

export async function run(host: Host, name: string, options: DestructiveOptions & ReasonOptions): Promise<void> {
  const course = openClass(host);
  const platform = platformNamed(course, name);
  await confirmUnsent(host, course, platform, options.yes);
  removePlatform(course, platform, actorOf(options));
  host.terminal.out(
    `${platform.issuer} is removed. Its people and their points are kept.\nWhoever came by a launch is signed out.\n`,
  );
}
