import { saveEmbeddedPods } from "../../course/purge.js";
import { EMBEDDED_DATA, isEmbeddedSetUp, removeEmbedded } from "../../engines/docker/embedded.js";
import { releaseAllLinks } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { appOf } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli): Promise<void> {
  if (!isEmbeddedSetUp()) return cli.print("There is no embedded engine on this machine.");
  await cli.confirm(
    `Delete ${EMBEDDED_DATA}, with every image and pod in it? Only the pods of this state folder get a snapshot first.`,
  );
  for await (const saved of saveEmbeddedPods(appOf(cli), cli.options))
    cli.progress.step(`${saved.name}: ${describeSaved(saved)}`);
  await releaseAllLinks();
  await removeEmbedded();
  cli.print(
    "The embedded engine is removed. On the next engine, `lab up` brings the newest snapshot back.\nIts packages remain; `apt-get remove docker.io mmdebstrap` removes them.",
  );
}
