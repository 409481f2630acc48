import { saveEmbeddedPods } from "../../course/purge.js";
import { EMBEDDED_DATA, isEmbeddedSetUp, removeEmbedded } from "../../engines/docker/embedded.js";
import { releaseAllLinks } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { appOf } from "../app.js";
import type { Host } from "../host.js";
import type { DestructiveOptions } from "../options.js";
import { confirm } from "../terminal.js";

export async function run(host: Host, options: DestructiveOptions): Promise<void> {
  if (!isEmbeddedSetUp()) return host.terminal.out("There is no embedded engine on this machine.\n");
  await confirm(
    host,
    `Delete ${EMBEDDED_DATA}, with every image and pod in it? Only the pods of this state folder get a snapshot first.`,
    options.yes,
  );
  for await (const saved of saveEmbeddedPods(appOf(host), options))
    host.terminal.progress.step(`${saved.name}: ${describeSaved(saved)}`);
  await releaseAllLinks();
  await removeEmbedded();
  host.terminal.out(
    "The embedded engine is removed. On the next engine, `lab up` brings the newest snapshot back.\nIts packages remain; `apt-get remove docker.io mmdebstrap` removes them.\n",
  );
}
