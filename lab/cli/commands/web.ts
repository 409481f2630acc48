import { once } from "node:events";
import { logForPod } from "../../people/audit.js";
import { startPodServer } from "../../server/pod-server.js";
import { appOf, attemptFor } from "../app.js";
import type { Host } from "../host.js";
import type { PodOptions, ReasonOptions } from "../options.js";

export async function run(host: Host, options: ReasonOptions & PodOptions & { port: number }): Promise<never> {
  const attempt = await attemptFor(host, options);
  const link = await logForPod(attempt, { action: "web" }, () => startPodServer(attempt, options.port));
  host.terminal.out(`Open this link. It works until you press Ctrl-C.\n\n  ${link}\n`);
  await once(host.interruption(), "abort");
  await appOf(host).caches?.sandboxes.endAll();
  process.exit(0);
}
