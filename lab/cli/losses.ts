// What a snapshot leaves out: said before a workspace is replaced, and after.

import type { Purged } from "../course/purge.js";
import type { Outcome } from "../model/batch.js";
import { describeLosses, describeSaved, losesAnything } from "../terminal/saved.js";
import type { Losses, Saved } from "../workspace/save.js";
import type { Cli } from "./cli.js";

/** With --yes the workspace is not read for this. */
export async function confirmLosses(cli: Cli, question: string, foresee: () => Promise<Losses>): Promise<void> {
  if (!cli.options.yes) await cli.confirm([...describeLosses(await foresee(), "will"), question].join("\n"));
}

/** The question before a batch cannot wait to read every pod. */
export function confirmBatch(cli: Cli, question: string): Promise<void> {
  return cli.confirm(
    `Virtual environments, node_modules, caches and what the exercise ignores are not saved.\n${question}`,
  );
}

/** Says what was neither saved nor left in place. */
export function reportLeftOut(cli: Cli, outcomes: Outcome<Saved>[]): void {
  for (const { name, result } of outcomes)
    if (result && losesAnything(result)) cli.progress.step(`${name}: ${describeSaved(result)}`);
}

export function reportPurged(cli: Cli, outcomes: Outcome<Purged>[]): void {
  reportLeftOut(cli, outcomes);
  for (const { name, result } of outcomes)
    if (result?.stale)
      cli.warnAbout(name, `The figures may be stale. ${result.stale.reason} The next export tries to grade it.`);
}
