import { describeLosses } from "../terminal/saved.js";
import type { Losses } from "../workspace/save.js";
import type { Host } from "./host.js";
import { confirm } from "./terminal.js";

/** Says what will not be saved, and then asks. With --yes the workspace is not read for this. */
export async function confirmLosses(
  host: Host,
  question: string,
  yes: boolean | undefined,
  foresee: () => Promise<Losses>,
): Promise<void> {
  if (!yes) await confirm(host, [...describeLosses(await foresee(), "will"), question].join("\n"), yes);
}
