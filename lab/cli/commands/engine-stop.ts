import { isEmbeddedSetUp, stopEmbedded } from "../../engines/docker/embedded.js";
import { releaseAllLinks } from "../../server/agent/control.js";
import { hostTerminal } from "../terminal.js";

export async function run(): Promise<void> {
  if (!isEmbeddedSetUp()) return hostTerminal.out("There is no embedded engine on this machine.\n");
  await releaseAllLinks();
  await stopEmbedded();
  hostTerminal.out("The embedded engine and its pods are stopped, and all work is kept. `lab up` starts it again.\n");
}
