import { isEmbeddedSetUp, stopEmbedded } from "../../engines/docker/embedded.js";
import { releaseAllLinks } from "../../server/agent/control.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli): Promise<void> {
  if (!isEmbeddedSetUp()) return cli.print("There is no embedded engine on this machine.");
  await releaseAllLinks();
  await stopEmbedded();
  cli.print("The embedded engine and its pods are stopped, and all work is kept. `lab up` starts it again.");
}
