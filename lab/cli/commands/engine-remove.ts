import { EMBEDDED_DATA, EMBEDDED_HOST, isEmbeddedSetUp, removeEmbedded } from "../../engines/docker/embedded.js";
import { podNames } from "../../pods/pod.js";
import { saveAndStop } from "../../pods/replace.js";
import { describeSaved } from "../../pods/saved.js";
import { linkedPods, releaseLinks } from "../../server/agent/control.js";
import { openPod } from "../open-pod.js";
import type { DestructiveOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(options: DestructiveOptions): Promise<void> {
  if (!isEmbeddedSetUp()) return hostTerminal.out("There is no embedded engine on this machine.\n");
  await confirm(
    `Delete ${EMBEDDED_DATA}, with every image and pod in it? Only the pods of this state folder get a snapshot first.`,
    options.yes,
  );
  process.env.DOCKER_HOST = EMBEDDED_HOST;
  for (const name of podNames()) {
    const pod = await openPod(name);
    if (pod.record.engine.name !== "docker") continue;
    const engine = await pod.engine();
    if (!(await engine.find(pod.id)) && !(await engine.hasWorkspace(pod.id))) continue;
    hostTerminal.progress.step(`${name}: ${describeSaved(await saveAndStop(pod, options))}`);
  }
  await releaseLinks(linkedPods());
  await removeEmbedded();
  hostTerminal.out(
    "The embedded engine is removed. On the next engine, `lab up` brings the newest snapshot back.\nIts packages remain; `apt-get remove docker.io mmdebstrap` removes them.\n",
  );
}
