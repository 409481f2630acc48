// The doctor's checks of the state folder. Each says what it found, or throws what is still wrong.

import { basename } from "node:path";
import { DamagedFile, messageOf } from "../../common/errors.js";
import type { Progress } from "../../common/progress.js";
import { counted, listedUpTo } from "../../common/text.js";
import { Course } from "../model/course.js";
import { attemptsWithRecords } from "../model/open-attempt.js";
import type { App } from "../runtime/app.js";
import { reconcileRecord } from "../workspace/recover.js";

const CLASS_IS_LOST =
  "the class's records are lost, but not its work: run `lab class up` as before, and each pod's work and snapshots count again once it is started";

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
      if (database === app.classDatabase && !new Course(app).exists()) findings.push(CLASS_IS_LOST);
      for (const attempt of attemptsWithRecords(app).filter(({ course }) => course.database === database))
        await attempt
          .change(() => reconcileRecord(attempt))
          .catch((failure) => findings.push(`the pod ${attempt.name} was not checked: ${messageOf(failure)}`));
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
  if (repair) return `${state}; set aside as damaged-NAME: ${listedUpTo(damaged)}`;
  throw new DamagedFile(
    `Damaged: ${listedUpTo(damaged)}.`,
    "Bring it back from a backup, or set it aside with `lab doctor --repair`.",
  );
}
