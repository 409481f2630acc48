// The doctor's checks of the state folder. Each says what it found, or throws what is still wrong.

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename } from "node:path";
import { debugError } from "../../common/debug.js";
import { DamagedFile } from "../../common/errors.js";
import type { Progress } from "../../common/progress.js";
import { counted, listedUpTo } from "../../common/text.js";
import type { Attempt } from "../model/attempt.js";
import { attemptsWithRecords } from "../model/open-attempt.js";
import type { App } from "../runtime/app.js";

const FILES_SHOWN = 10;

/** The database's copy may lack the last snapshots. Nobody knows what those hold, so they get every step that was ever given. */
async function listStrayArchives(attempt: Attempt): Promise<void> {
  const { snapshots } = attempt;
  const known = [...snapshots.list().map(({ digest }) => digest), attempt.findPodRecord()?.pending?.archive];
  const given = [...new Set(attempt.adjustments().flatMap((each) => (each.kind === "given" ? each.steps : [])))];
  const strays = (existsSync(snapshots.folder) ? readdirSync(snapshots.folder) : [])
    .flatMap((name) => /^([0-9a-f]{64})\.tar\.gz$/.exec(name)?.[1] ?? [])
    .filter((digest) => !known.includes(digest))
    .map((digest) => ({ digest, takenAt: statSync(snapshots.archive(digest)).mtime.toISOString() }));
  for (const stray of strays.sort((left, right) => left.takenAt.localeCompare(right.takenAt))) {
    const workspace = await snapshots.open(stray.digest).catch(debugError);
    if (workspace)
      await snapshots.add(workspace, { ...stray, reason: "restore", exercise: attempt.exercise().name, given });
  }
}

/** Comes first, since the other checks need the records. */
export async function examineDatabases(app: App, repair: boolean): Promise<string> {
  const findings: string[] = [];
  for (const database of [app.ownDatabase, app.classDatabase].filter((each) => each.exists())) {
    try {
      database.check();
      findings.push(`${basename(database.file)} is whole`);
    } catch (error) {
      if (!(error instanceof DamagedFile && repair)) throw error;
      findings.push(database.repair(app.clock()));
      for (const attempt of attemptsWithRecords(app).filter(({ course }) => course.database === database))
        await attempt.pod.locked(() => listStrayArchives(attempt));
    }
  }
  return findings.join("; ") || "none yet";
}

export async function examineSnapshots(app: App, repair: boolean, progress: Progress): Promise<string> {
  const damaged: string[] = [];
  let whole = 0;
  for (const { pod, snapshots } of attemptsWithRecords(app)) {
    progress.detail(`Reading the snapshots of ${pod.name}`);
    for (const digest of new Set(snapshots.list().map((each) => each.digest))) {
      const isWhole = await snapshots.open(digest).then(Boolean, () => false);
      // A prune may have dropped it meanwhile.
      if (isWhole || !snapshots.list().some((each) => each.digest === digest)) continue;
      damaged.push(snapshots.archive(digest));
      if (repair) await pod.locked(async () => snapshots.setAside(digest));
    }
    whole += snapshots.list().length;
  }
  const state = `${counted(whole, "snapshot")} read back whole`;
  if (damaged.length === 0) return state;
  if (repair) return `${state}; set aside as damaged-NAME: ${listedUpTo(damaged, FILES_SHOWN)}`;
  throw new DamagedFile(
    `Damaged: ${listedUpTo(damaged, FILES_SHOWN)}.`,
    "Bring it back from a backup, or set it aside with `lab doctor --repair`.",
  );
}
