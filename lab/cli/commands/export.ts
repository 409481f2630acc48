import { existsSync } from "node:fs";
import { logForPod } from "../../people/audit.js";
import { saveArchive } from "../../pods/archive-file.js";
import { nameFolders } from "../../terminal/saved.js";
import { readPresentOrSnapshot } from "../../workspace/files.js";
import { attemptFor } from "../app.js";
import type { Host } from "../host.js";
import type { PodOptions, ReasonOptions } from "../options.js";
import { confirm, explainUnwritable } from "../terminal.js";

export async function run(
  host: Host,
  file: string,
  options: ReasonOptions & PodOptions & { snapshot?: string; yes?: boolean },
): Promise<void> {
  const attempt = await attemptFor(host, options);
  const { workspace, skipped } = await logForPod(attempt, { action: "export", detail: "the workspace" }, () =>
    readPresentOrSnapshot(attempt, options.snapshot),
  );
  if (existsSync(file)) await confirm(host, `${file} exists. Replace it?`, options.yes);
  await saveArchive(workspace, file).catch(explainUnwritable(file));
  const names = nameFolders(skipped);
  host.terminal.out(`Saved ${file}.${names && ` Left out, as a tool can make it again: ${names}.`}\n`);
}
