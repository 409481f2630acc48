import { register } from "../../lti/platforms.js";
import { statusOf } from "../../lti/status.js";
import { toolUrls } from "../../lti/tool.js";
import type { Registration } from "../../store/platforms.js";
import { printJson } from "../../terminal/terminal.js";
import { actorOf } from "../app.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { describeBinding, describeTool, warnIfLocal } from "../lti-output.js";
import type { ListOptions, ReasonOptions } from "../options.js";

type Options = Omit<Registration, "sites"> & ListOptions & ReasonOptions & { context?: string; site?: string[] };

export async function run(host: Host, options: Options): Promise<void> {
  const course = openClass(host);
  course.requireOpen();
  const { issuer, authUrl, tokenUrl, jwksUrl, site = [], context, format } = options;
  const sites = [issuer, authUrl, tokenUrl, jwksUrl, ...site];
  const platform = register(course, { ...options, sites }, context, actorOf(options));
  warnIfLocal(host, course);
  if (format === "json")
    return printJson(host.terminal, {
      platform: statusOf(course, platform),
      tool: toolUrls(course.settings().address.url),
    });
  host.terminal.out(`${issuer} is registered. ${describeTool(course)}${describeBinding(platform.course?.id)}`);
}
