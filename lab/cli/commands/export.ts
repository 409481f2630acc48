import { existsSync } from "node:fs";
import { InputError } from "../../../common/errors.js";
import type { Workspace } from "../../../common/workspace/workspace.js";
import { saveArchive } from "../../pods/archive-file.js";
import type { Pod } from "../../pods/pod.js";
import { readWorkspace } from "../../pods/workspace.js";
import { openPod } from "../open-pod.js";
import type { PodOptions } from "../options.js";
import { confirm, explainUnwritable, hostTerminal } from "../terminal.js";

async function contentOf(pod: Pod, id: string | undefined): Promise<Workspace> {
  if (id === undefined) {
    await pod.state();
    return pod.locked(() => readWorkspace(pod));
  }
  const snapshot = pod.snapshots.list().find((each) => each.id === id);
  if (!snapshot) throw new InputError(`There is no snapshot ${id}.`, `${pod.command("snapshots")} lists them.`);
  return pod.snapshots.open(snapshot.digest);
}

export async function run(file: string, options: PodOptions & { snapshot?: string; yes?: boolean }): Promise<void> {
  const workspace = await contentOf(await openPod(options.pod), options.snapshot);
  if (existsSync(file)) await confirm(`${file} exists. Replace it?`, options.yes);
  await saveArchive(workspace, file).catch(explainUnwritable(file));
  hostTerminal.out(`Saved ${file}.\n`);
}
