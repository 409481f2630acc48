import { once } from "node:events";
import { startPodServer } from "../../server/pod-server.js";
import { learnerFor } from "../app.js";
import type { PodOptions } from "../options.js";
import { hostTerminal, interruption } from "../terminal.js";

export async function run(options: PodOptions & { port: number }): Promise<never> {
  const link = await startPodServer(await learnerFor(options), options.port);
  hostTerminal.out(`Open this link. It works until you press Ctrl-C.\n\n  ${link}\n`);
  await once(interruption(), "abort");
  process.exit(0);
}
