import { shorten } from "../../../common/text.js";
import { logForPod } from "../../people/audit.js";
import { start } from "../../terminal/start.js";
import type { Cli } from "../cli.js";
import { hostInvocation } from "../invocation.js";

export async function run(cli: Cli, step?: string): Promise<void> {
  const invocation = await hostInvocation(cli, step);
  const detail = step ? `step ${shorten(step, 20)}` : "the current step";
  return logForPod(invocation.attempt, { action: "start", detail }, () => start(invocation));
}
