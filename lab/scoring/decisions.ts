// An adjustment in words. The board imports this file too.
import type { Adjustment } from "./records.js";

function decisionIn(adjustment: Adjustment, shown: (time: string) => string): string {
  switch (adjustment.kind) {
    case "extension":
      return adjustment.due ? `extended to ${shown(adjustment.due)}` : "extension taken back";
    case "override":
      return adjustment.points === null ? "override taken back" : `points set to ${adjustment.points}`;
    case "comment":
      return adjustment.text === null ? "comment taken back" : `comment "${adjustment.text}"`;
    case "given":
      if (adjustment.steps.length === 0) return "given steps taken back";
      return `given the ${adjustment.steps.length > 1 ? "steps" : "step"} ${adjustment.steps.join(", ")}`;
    case "regrade":
      return "regraded";
  }
}

export function describeAdjustment(adjustment: Adjustment, shown: (time: string) => string): string {
  const { actor, reason } = adjustment;
  return `${decisionIn(adjustment, shown)}, by ${actor}${reason ? `: ${reason}` : ""}`;
}
