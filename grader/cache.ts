import { createHash } from "node:crypto";
import type { Text } from "../common/language/message.js";
import { encodeName } from "../common/workspace/names.js";
import { digestOf, inOrder, rightsOf, type Workspace } from "../common/workspace/workspace.js";
import type { Finding } from "./kinds/check.js";
import type { CheckReport, Status } from "./report/report.js";
import type { Reads } from "./sandbox/lease.js";

/** One step's outcome on its own evidence. This is what is cached. */
export interface Verdict extends Pick<Finding, "breaks" | "suspects" | "transient" | "retrial"> {
  /** `todo`: the step is not begun, and it is plain that it would not pass. */
  status: Status;
  /** Whether any of the step's `work` differs from the scaffold. */
  begun: boolean;
  /** Of the step's points, from 0 to 1. */
  share: number;
  notes: string[];
  noteWording?: Text[];
  checks: CheckReport[];
  /** For a step with hidden checks: the same with nothing held back. */
  revealed?: Told;
  /** Faults of the exercise that did not stop the grade. */
  flaws: string[];
  reads: Reads;
}

export type Told = Pick<Verdict, "notes" | "noteWording" | "checks">;

/** Verdicts that hold for one workspace, by step number. */
export interface VerdictCache {
  get(step: number): Verdict | undefined;
  set(step: number, verdict: Verdict): void;
}

/** Holds JSON values for one exercise, image and grader. It may forget any of them. A Map will do. */
export interface CacheStore {
  get(key: string): unknown;
  set(key: string, value: object): unknown;
}

const MAX_READ_SETS = 8;
const shapes = new WeakMap<Workspace, string>();

/** All that a program can learn without opening a file or asking its size: names, types, modes, owners, links and emptiness. */
function shapeOf(workspace: Workspace): string {
  const describe = (): string => {
    const entries = inOrder(workspace).map(([path, entry]) => {
      const content = entry.type === "symlink" ? entry.data.toString("hex") : entry.data.length > 0;
      return `${path}\0${entry.type}\0${rightsOf(entry)}\0${content}\0`;
    });
    return createHash("sha256")
      .update(encodeName(entries.join("")))
      .digest("hex");
  };
  const shape = shapes.get(workspace) ?? describe();
  shapes.set(workspace, shape);
  return shape;
}

/**
 * A verdict holds for any workspace of the same shape in which the files that it read have the same bytes.
 * So a look-up has two parts: which files did this step read in such workspaces, and what came of these bytes?
 */
export function verdictCache(store: CacheStore, workspace: Workspace, digest = digestOf(workspace)): VerdictCache {
  const readsKey = (step: number): string => `${step} ${shapeOf(workspace)}`;
  const readSets = (step: number): Reads[] => (store.get(readsKey(step)) as Reads[] | undefined) ?? [];
  const verdictKey = (step: number, reads: Reads): string => {
    if (reads === "all") return `${readsKey(step)} ${digest}`;
    const read = reads.flatMap((path) => {
      const entry = workspace.get(path);
      return entry ? [[path, entry] as const] : [];
    });
    return `${readsKey(step)} part ${digestOf(new Map(read))}`;
  };
  return {
    get(step) {
      for (const reads of new Set(["all" as const, ...readSets(step)])) {
        const verdict = store.get(verdictKey(step, reads));
        if (verdict) return verdict as Verdict;
      }
      return undefined;
    },
    set(step, verdict) {
      const { reads } = verdict;
      store.set(verdictKey(step, reads), verdict);
      if (reads === "all") return;
      const others = readSets(step).filter((each) => JSON.stringify(each) !== JSON.stringify(reads));
      store.set(readsKey(step), [reads, ...others].slice(0, MAX_READ_SETS));
    },
  };
}
