import { posix } from "node:path";
import { type Entry, inOrder, type Workspace } from "../../common/workspace/workspace.js";

export interface Delivery {
  /** Lessons that are outdated, and that the learner has not changed. */
  removed: Workspace;
  added: Workspace;
  /** The workspace afterwards. */
  result: Workspace;
}

/** Brings a workspace from one scaffold to the next: its lessons and its new files, and never a file that the learner deleted. */
export function deliveryFor(workspace: Workspace, before: Workspace, scaffold: Workspace): Delivery {
  const isOutdated = ([path, { type, data }]: [string, Entry]): boolean =>
    path.startsWith("lessons/") &&
    type === "file" &&
    before.get(path)?.data.equals(data) === true &&
    !scaffold.get(path)?.data.equals(data);
  const removed = new Map([...workspace].filter(isOutdated));
  const result = new Map([...workspace].filter(([path]) => !removed.has(path)));
  const added: Workspace = new Map();
  for (const [path, entry] of inOrder(scaffold)) {
    const isDue = removed.has(path) || !before.has(path);
    if (!isDue || result.has(path) || result.get(posix.dirname(path))?.type !== "directory") continue;
    for (const each of [added, result]) each.set(path, entry);
  }
  return { removed, added, result };
}
