import { counted, listed, oneLine } from "../../grader/text.js";
import type { Saved } from "../pods/replace.js";

export function describeSaved({ snapshot, leftOut }: Saved, work = "The work"): string {
  const kept = snapshot ? `${work} is saved as snapshot ${snapshot.id}.` : "There was no work to save.";
  if (leftOut.length === 0) return kept;
  return `${kept} ${counted(leftOut.length, "file")} did not fit, among them ${listed(leftOut.slice(0, 3).map(oneLine))}.`;
}
