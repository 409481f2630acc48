import { platformNamed, removePlatform } from "../../app/lti/platforms.js";
import { actOf, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { confirmUnsent } from "../lti-output.js";
import type { DestructiveOptions, ReasonOptions } from "../options.js";

export async function run(host: Host, name: string, options: DestructiveOptions & ReasonOptions): Promise<void> {
  const classroom = openClass(host);
  const platform = platformNamed(classroom, name);
  await confirmUnsent(host, classroom, platform, options.yes);
  removePlatform(classroom, platform, actOf(options));
  host.terminal.out(
    `${platform.issuer} is removed. Its people and their points are kept.\nWhoever came by a launch is signed out.\n`,
  );
}
