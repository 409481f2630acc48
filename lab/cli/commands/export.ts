import { existsSync } from "node:fs";
import { logForPod } from "../../app/class/staff-log.js";
import { readWork } from "../../app/files.js";
import { saveArchive } from "../../pods/archive-file.js";
import { nameFolders } from "../../terminal/saved.js";
import { learnerFor } from "../app.js";
import { actOf } from "../class-output.js";
import type { Host } from "../host.js";
import type { PodOptions, ReasonOptions } from "../options.js";
import { confirm, explainUnwritable } from "../terminal.js";

export async function run(
  host: Host,
  file: string,
  options: ReasonOptions & PodOptions & { snapshot?: string; yes?: boolean },
): Promise<void> {
  const learner = await learnerFor(host, options);
  const { workspace, skipped } = await logForPod(
    learner,
    actOf(options),
    { action: "export", detail: "the workspace" },
    () => readWork(learner, options.snapshot),
  );
  if (existsSync(file)) await confirm(host, `${file} exists. Replace it?`, options.yes);
  await saveArchive(workspace, file).catch(explainUnwritable(file));
  const names = nameFolders(skipped);
  host.terminal.out(`Saved ${file}.${names && ` Left out, as a tool can make it again: ${names}.`}\n`);
}
