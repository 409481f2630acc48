import { isEmbeddedSetUp, stopEmbedded } from "../../engines/docker/embedded.js";
import { releaseAllLinks } from "../../server/agent/control.js";
import type { Host } from "../host.js";

export async function run(host: Host): Promise<void> {
  if (!isEmbeddedSetUp()) return host.terminal.out("There is no embedded engine on this machine.\n");
  await releaseAllLinks();
  await stopEmbedded();
  host.terminal.out("The embedded engine and its pods are stopped, and all work is kept. `lab up` starts it again.\n");
}
