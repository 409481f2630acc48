import { saveEmbeddedPods } from "../../app/remove-engine.js";
import { EMBEDDED_DATA, isEmbeddedSetUp, removeEmbedded } from "../../engines/docker/embedded.js";
import { releaseAllLinks } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { app } from "../app.js";
import type { DestructiveOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(options: DestructiveOptions): Promise<void> {
  if (!isEmbeddedSetUp()) return hostTerminal.out("There is no embedded engine on this machine.\n");
  await confirm(
    `Delete ${EMBEDDED_DATA}, with every image and pod in it? Only the pods of this state folder get a snapshot first.`,
    options.yes,
  );
  for await (const saved of saveEmbeddedPods(app, options))
    hostTerminal.progress.step(`${saved.name}: ${describeSaved(saved)}`);
  await releaseAllLinks();
  await removeEmbedded();
  hostTerminal.out(
    "The embedded engine is removed. On the next engine, `lab up` brings the newest snapshot back.\nIts packages remain; `apt-get remove docker.io mmdebstrap` removes them.\n",
  );
}
