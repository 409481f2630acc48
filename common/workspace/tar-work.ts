import { posix } from "node:path";
import type { Readable } from "node:stream";
import { asWorkspace, listedAs, readEntry, readTar, scanTar } from "./archive.js";
import { Allowance, LIMITS, Scan } from "./limits.js";
import { isWithin, type Listing } from "./listing.js";
import { type SkippedFolder, SkippedFolders, type SkipRules, selectWork } from "./skipped.js";
import type { Entry, Workspace } from "./workspace.js";

/** Hands `read` the tar from its start, each time that it is called. */
type TarSource = <Result>(read: (tar: Readable) => Promise<Result>) => Promise<Result>;

export interface FoundWork {
  workspace: Workspace;
  skipped: SkippedFolder[];
}

/**
 * Lists the tar, and holds as much of what may be work as the limits allow. A marker such as pyvenv.cfg comes
 * after most of its folder, whose entries then make room again.
 */
async function firstPass(tar: Readable, rules: SkipRules): Promise<{ listing: Listing; held: Workspace }> {
  const scan = new Scan();
  const folders = new SkippedFolders(rules);
  const held: [path: string, entry: Entry, size: number][] = [];
  let heldBytes = 0;
  await scanTar(tar, async (path, header, content) => {
    const entry = listedAs(header, scan.listing);
    if (!entry) return;
    folders.note(path, entry);
    const skipped = folders.holding(path, entry);
    // No later marker can excuse this file, so there is no need to read past it.
    if (entry.size > LIMITS.bytes && !skipped && (!path.includes("/") || rules.own.has(posix.dirname(path))))
      new Allowance().take(path, entry);
    scan.add(path, entry);
    if (skipped) {
      while (isWithin(held.at(-1)?.[0] ?? ".", skipped)) heldBytes -= held.pop()?.[2] ?? 0;
    } else if (!entry.original && held.length <= LIMITS.entries && heldBytes + entry.size <= LIMITS.bytes) {
      held.push([path, await readEntry(path, header, content), entry.size]);
      heldBytes += entry.size;
    }
  });
  return { listing: scan.listing, held: new Map(held.map(([path, entry]) => [path, entry])) };
}

/** Reads the tar a second time only if its folders are interleaved, or work is hard-linked into a skipped one. */
export async function readWork(source: TarSource, rules: SkipRules): Promise<FoundWork> {
  const { listing, held } = await source((tar) => firstPass(tar, rules));
  const { work, skipped } = selectWork(listing, rules);
  const found: Workspace = new Map();
  for (const [path, { original = path }] of work) {
    const entry = held.get(original);
    if (!entry) return { workspace: await source((tar) => readTar(tar, work)), skipped };
    found.set(path, entry);
  }
  return { workspace: asWorkspace(found), skipped };
}
