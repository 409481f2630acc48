import { once } from "node:events";
import { logForPod } from "../../app/class/staff-log.js";
import { startPodServer } from "../../server/pod-server.js";
import { appOf, learnerFor } from "../app.js";
import { actOf } from "../class-output.js";
import type { Host } from "../host.js";
import type { PodOptions, ReasonOptions } from "../options.js";

export async function run(host: Host, options: ReasonOptions & PodOptions & { port: number }): Promise<never> {
  const learner = await learnerFor(host, options);
  const link = await logForPod(learner, actOf(options), { action: "web" }, () => startPodServer(learner, options.port));
  host.terminal.out(`Open this link. It works until you press Ctrl-C.\n\n  ${link}\n`);
  await once(host.interruption(), "abort");
  await appOf(host).warmth?.sandboxes.endAll();
  process.exit(0);
}
