import { counted, listed, oneLine } from "../../common/text.js";
import type { Snapshot } from "./snapshots.js";

const NAMES_SHOWN = 3;

export interface Saved {
  snapshot?: Snapshot;
  leftOut: string[];
}

export function describeSaved({ snapshot, leftOut }: Saved, work = "The work"): string {
  const kept = snapshot ? `${work} is saved as snapshot ${snapshot.id}.` : "There was no work to save.";
  if (leftOut.length === 0) return kept;
  const names = listed(leftOut.slice(0, NAMES_SHOWN).map(oneLine));
  return `${kept} ${counted(leftOut.length, "file")} did not fit${leftOut.length > NAMES_SHOWN ? ", among them" : ":"} ${names}.`;
}
