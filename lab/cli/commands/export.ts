import { existsSync } from "node:fs";
import { workToExport } from "../../app/export.js";
import { saveArchive } from "../../pods/archive-file.js";
import { learnerFor } from "../app.js";
import type { PodOptions } from "../options.js";
import { confirm, explainUnwritable, hostTerminal } from "../terminal.js";

export async function run(file: string, options: PodOptions & { snapshot?: string; yes?: boolean }): Promise<void> {
  const workspace = await workToExport(await learnerFor(options), options.snapshot);
  if (existsSync(file)) await confirm(`${file} exists. Replace it?`, options.yes);
  await saveArchive(workspace, file).catch(explainUnwritable(file));
  hostTerminal.out(`Saved ${file}.\n`);
}
