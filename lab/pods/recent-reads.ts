import { LRUCache } from "lru-cache";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import { ChangeStamps } from "./change-stamps.js";
import type { Pod } from "./pod.js";
import { readWorkspace } from "./workspace.js";

const BUDGET_BYTES = 256 << 20;
const ENTRY_BYTES = 300;
const KEEPING = { ttl: 5 * 60_000, ttlAutopurge: true, updateAgeOnGet: true } as const;

export interface Content {
  workspace: Workspace;
  digest: string;
}

/**
 * Workspaces as they were last read, to serve again while the pod says that nothing has changed. A pod that lies
 * only gets its own earlier work graded: exports, and the snapshots before a reset, always read afresh.
 */
export class RecentReads {
  private readonly stamps = new LRUCache<string, ChangeStamps>({ ...KEEPING, dispose: (each) => each.close() });
  private readonly known = new LRUCache<string, Content & { stamp: string }>({
    ...KEEPING,
    maxSize: BUDGET_BYTES,
    sizeCalculation: ({ workspace }) =>
      [...workspace.values()].reduce((sum, { data }) => sum + data.length + ENTRY_BYTES, 1),
  });

  /** Call with the pod locked. */
  async read(pod: Pod): Promise<Content> {
    const stamps = this.stamps.get(pod.id) ?? new ChangeStamps();
    this.stamps.set(pod.id, stamps);
    const stamp = await stamps.ask(pod);
    const known = this.known.get(pod.id);
    if (known && known.stamp === stamp) return known;
    const workspace = await readWorkspace(pod);
    const content = { workspace, digest: digestOf(workspace) };
    if (stamp) this.known.set(pod.id, { ...content, stamp });
    return content;
  }
}
