import { describeLeftOut } from "../pods/oversize.js";
import type { Saved } from "../pods/save.js";

export function describeSaved({ snapshot, leftOut }: Saved, work = "The work"): string {
  const kept = snapshot ? `${work} is saved as snapshot ${snapshot.id}.` : "There was no work to save.";
  return leftOut.length === 0 ? kept : `${kept} ${describeLeftOut(leftOut)}`;
}
