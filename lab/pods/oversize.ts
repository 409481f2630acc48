import { posix } from "node:path";
import type { Readable } from "node:stream";
import { counted, listed, oneLine } from "../../common/text.js";
import { readTar, scanTar } from "../../common/workspace/archive.js";
import { Allowance, LIMITS, OverLimit } from "../../common/workspace/limits.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import { capture } from "../engines/capture.js";
import type { Pod } from "./pod.js";
import { readWhole, readWorkspace } from "./workspace.js";

const CROWDED_ENTRIES = LIMITS.entries / 30;
/** A tar can only be read past a file, and a sparse one can be of any size. */
const MAX_SKIPPED_GIGABYTES = 2;
const NAMES_SHOWN = 3;

export function describeLeftOut(paths: string[]): string {
  const names = listed(paths.slice(0, NAMES_SHOWN).map(oneLine));
  return `${counted(paths.length, "file")} did not fit${paths.length > NAMES_SHOWN ? ", among them" : ":"} ${names}.`;
}

export class TooLargeToSkip extends OverLimit {}

export interface SaveOptions {
  /** Go on when the workspace is over the limit, losing what does not fit in a snapshot. */
  skipLarge?: boolean;
}

interface Read {
  workspace: Workspace;
  leftOut: string[];
}

async function sizesIn(tar: Readable): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  await scanTar(tar, (path, { size, type, linkname }) => {
    if (size > MAX_SKIPPED_GIGABYTES * 2 ** 30) {
      throw new TooLargeToSkip(
        `${oneLine(path)} is over ${MAX_SKIPPED_GIGABYTES} GB, too large even to skip.`,
        "Delete it, or reset the pod with --skip-large.",
      );
    }
    sizes.set(path, type === "link" ? (sizes.get(posix.normalize(linkname)) ?? 0) : size);
  });
  return sizes;
}

/** The likeliest work first: what was saved before, then what stands in no crowd, then small files that are not empty. */
function byWorth(sizes: Map<string, number>, savedBefore: Workspace | undefined): string[] {
  const foldersOf = (path: string): string[] => [
    posix.dirname(path),
    ...(path.includes("/") ? [`${path.split("/")[0]}/**`] : []),
  ];
  const crowds = new Map<string, number>();
  for (const folder of [...sizes.keys()].flatMap(foldersOf)) crowds.set(folder, (crowds.get(folder) ?? 0) + 1);
  const ranked = [...sizes].map(([path, size]) => {
    const crowding = foldersOf(path).filter((folder) => (crowds.get(folder) ?? 0) > CROWDED_ENTRIES).length;
    return { path, size, rank: savedBefore?.has(path) ? -1 : 2 * crowding + Number(crowding > 0 && size === 0) };
  });
  return ranked.sort((left, right) => left.rank - right.rank || left.size - right.size).map(({ path }) => path);
}

async function readWhatFits(pod: Pod): Promise<Read> {
  const sizes = await readWhole(pod, sizesIn);
  const [newest] = pod.snapshots.list();
  const savedBefore = newest && (await pod.snapshots.open(newest.digest).catch(() => undefined));
  const allowance = new Allowance();
  const chosen = new Set<string>();
  const leftOut: string[] = [];
  for (const path of byWorth(sizes, savedBefore)) {
    const size = sizes.get(path) ?? 0;
    if (allowance.refusal(path, size)) leftOut.push(path);
    else {
      allowance.take(path, size);
      chosen.add(path);
    }
  }
  return {
    workspace: await readWhole(pod, (tar) => readTar(tar, (path) => chosen.has(path))),
    leftOut: leftOut.reverse(),
  };
}

export async function readForSaving(pod: Pod, { skipLarge }: SaveOptions): Promise<Read> {
  try {
    return { workspace: await readWorkspace(pod), leftOut: [] };
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    if (skipLarge) return readWhatFits(pod);
    const fix =
      "Delete what you do not need and try again, or add --skip-large to save what fits and lose the largest files.";
    throw new OverLimit(`${error.message} No snapshot could be taken, so nothing was changed.`, fix);
  }
}

/** For a pod that is about to be replaced, by someone who has agreed to lose what does not fit. Leaves it stopped. */
export async function deleteUnskippable(pod: Pod): Promise<string[]> {
  const engine = await pod.engine();
  await engine.start(pod.id);
  const find = [
    "find",
    pod.address.root,
    "-type",
    "f",
    "-size",
    `+${MAX_SKIPPED_GIGABYTES}G`,
    "-printf",
    "%P\\n",
    "-delete",
  ];
  const { stdout } = await capture(engine, pod.id, find).finally(() => engine.stop(pod.id));
  return stdout.split("\n").filter(Boolean);
}
