// The doctor's checks of the state folder. Each says what it found, or throws what is still wrong.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { DamagedFile, unlessDamaged } from "../../common/errors.js";
import type { Progress } from "../../common/progress.js";
import { counted, listed } from "../../common/text.js";
import { lockFolder } from "../pods/lock.js";
import { type PodRecord, podFolders, readRecord, recordFileIn } from "../pods/pod.js";
import { SnapshotStore } from "../pods/snapshots.js";
import { restsOnCopy, writeStored } from "../pods/stored.js";
import type { App } from "./app.js";

const FILES_SHOWN = 10;

function named(files: string[]): string {
  const more = files.length - FILES_SHOWN;
  return listed([...files.slice(0, FILES_SHOWN), ...(more > 0 ? [`${more} more`] : [])]);
}

async function underLock(folder: string, change: () => void): Promise<void> {
  const lock = await lockFolder(folder);
  try {
    change();
  } finally {
    await lock.release();
  }
}

export async function examineRecords(repair: boolean): Promise<string> {
  const folders = podFolders();
  const onCopy = folders.filter((folder) => restsOnCopy<PodRecord>(recordFileIn(folder), "exercise"));
  const lost = folders.filter((folder) => existsSync(recordFileIn(folder)) && !unlessDamaged(() => readRecord(folder)));
  const files = named(onCopy.map(recordFileIn));
  if (repair)
    for (const folder of onCopy)
      await underLock(folder, () => writeStored(recordFileIn(folder), readRecord(folder) as PodRecord));
  if (lost.length > 0)
    throw new DamagedFile(
      `Damaged, with no copy: ${named(lost.map(recordFileIn))}.`,
      "`lab up --pod NAME` rebuilds a pod's record from the pod and its history.",
    );
  if (onCopy.length === 0) return "every pod's record is whole";
  if (repair) return `written again from the copy: ${files}`;
  throw new DamagedFile(`Damaged, so the copy is used: ${files}.`, "`lab doctor --repair` writes it again.");
}

export async function examineSnapshots(repair: boolean, progress: Progress): Promise<string> {
  const damaged: string[] = [];
  let whole = 0;
  for (const folder of podFolders()) {
    progress.detail(`Reading the snapshots of ${basename(folder)}`);
    const store = new SnapshotStore(folder);
    for (const damage of await store.findDamage()) {
      damaged.push(damage.file);
      if (repair) await underLock(folder, damage.repair);
    }
    whole += store.list().length;
  }
  const state = `${counted(whole, "snapshot")} read back whole`;
  if (damaged.length === 0) return state;
  if (repair) return `${state}; written again from a copy, or else set aside as damaged-NAME: ${named(damaged)}`;
  throw new DamagedFile(
    `Damaged: ${named(damaged)}.`,
    "Bring it back from a backup. `lab doctor --repair` writes again what has a copy, and sets the rest aside.",
  );
}

export function examineDatabases(app: App, repair: boolean): string {
  const findings = [app.ownDatabase, app.classDatabase]
    .filter(({ exists }) => exists)
    .map((database) => {
      try {
        database.check();
        return `${basename(database.file)} is whole`;
      } catch (error) {
        if (!(error instanceof DamagedFile && repair && existsSync(database.copy))) throw error;
        const remains = database.restoreCopy(app.clock());
        database.check();
        return `${basename(database.file)} is back from its copy; what was left of it is ${remains}`;
      }
    });
  return findings.join("; ") || "none yet";
}
