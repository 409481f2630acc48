import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import { capture } from "../engines/capture.js";
import type { Pod } from "./pod.js";
import { readWorkspace } from "./workspace.js";

const BUDGET_BYTES = 256 << 20;
const ENTRY_BYTES = 300;
const KEPT_MS = 10 * 60_000;
const DEADLINE_MS = 5000;
/** The time, and then each entry's change time. Every write, rename, removal and change of mode moves one of those. */
const LIST_CHANGE_TIMES = 'date +%s.%N && exec find "$0" -printf "%C@\\n"';

export interface Content {
  workspace: Workspace;
  digest: string;
}

/** Undefined if a change came so lately that a further one could get the same time. */
export function stampOf(listing: string): string | undefined {
  const [now = Number.NaN, ...times] = listing.trim().split("\n").map(Number);
  const latest = times.reduce((most, time) => Math.max(most, time), 0);
  const tickSeconds = Number.isInteger(latest) ? 2 : 0.02;
  if (times.length === 0 || !(now - latest > tickSeconds)) return undefined;
  return createHash("sha256").update(times.join()).digest("hex");
}

/** Undefined too for a pod that is stopped, or too broken to answer. */
async function askStamp(pod: Pod): Promise<string | undefined> {
  const command = ["sh", "-c", LIST_CHANGE_TIMES, pod.address.root];
  const answer = await capture(await pod.engine(), pod.id, command, undefined, DEADLINE_MS).catch(() => undefined);
  return answer?.exitCode === 0 ? stampOf(answer.stdout) : undefined;
}

/**
 * Workspaces as they were last read, to serve again while the pod says that nothing has changed. A pod that lies
 * only gets its own earlier work graded: exports, and the snapshots before a reset, always read afresh.
 */
export class RecentReads {
  private readonly known = new LRUCache<string, Content & { stamp: string }>({
    maxSize: BUDGET_BYTES,
    sizeCalculation: ({ workspace }) =>
      [...workspace.values()].reduce((sum, { data }) => sum + data.length + ENTRY_BYTES, 1),
    ttl: KEPT_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  /** Call with the pod locked. */
  async read(pod: Pod): Promise<Content> {
    const stamp = await askStamp(pod);
    const known = this.known.get(pod.id);
    if (known && known.stamp === stamp) return known;
    const workspace = await readWorkspace(pod);
    const content = { workspace, digest: digestOf(workspace) };
    if (stamp) this.known.set(pod.id, { ...content, stamp });
    return content;
  }
}
