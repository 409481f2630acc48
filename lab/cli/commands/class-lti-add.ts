import { register } from "../../app/lti/platforms.js";
import { statusOf } from "../../app/lti/status.js";
import { toolUrls } from "../../app/lti/tool.js";
import type { Registration } from "../../app/store/platforms.js";
import { printJson } from "../../terminal/terminal.js";
import { actOf, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { describeBinding, describeTool, warnIfLocal } from "../lti-output.js";
import type { ListOptions, ReasonOptions } from "../options.js";

type Options = Omit<Registration, "sites"> & ListOptions & ReasonOptions & { context?: string; site?: string[] };

export async function run(host: Host, options: Options): Promise<void> {
  const classroom = openClass(host);
  classroom.requireOpen();
  const { issuer, authUrl, tokenUrl, jwksUrl, site = [], context, format } = options;
  const sites = [issuer, authUrl, tokenUrl, jwksUrl, ...site];
  const platform = register(classroom, { ...options, sites }, context, actOf(options));
  warnIfLocal(host, classroom);
  if (format === "json")
    return printJson(host.terminal, {
      platform: statusOf(classroom, platform),
      tool: toolUrls(classroom.settings.address.url),
    });
  host.terminal.out(`${issuer} is registered. ${describeTool(classroom)}${describeBinding(platform.course?.id)}`);
}
