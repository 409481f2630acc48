import { once } from "node:events";
import { logForPod } from "../../people/audit.js";
import { startPodServer } from "../../server/pod-server.js";
import { appOf, attemptFor } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, options: { port: number }): Promise<never> {
  const attempt = await attemptFor(cli);
  const link = await logForPod(attempt, { action: "web" }, () => startPodServer(attempt, options.port));
  cli.print(`Open this link. It works until you press Ctrl-C.\n\n  ${link}`);
  await once(cli.host.interruption(), "abort");
  await appOf(cli).caches?.sandboxes.endAll();
  process.exit(0);
}
