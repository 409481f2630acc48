import type { Snapshot } from "../../server/http/api.js";
import { timeIn } from "./time.js";
import { t } from "./words.js";

export function headingOf({ id, reason }: Snapshot): string {
  const occasions: Record<Snapshot["reason"], string> = {
    grade: t("At a grade"),
    deadline: t("At a deadline"),
    reset: t("Before a reset"),
    restore: t("Before a restore"),
    purge: t("Before a purge"),
    upgrade: t("Before an upgrade"),
    edit: t("Before a file was deleted or replaced"),
  };
  return `${id}. ${occasions[reason]}`;
}

function describePoints({ points, ungradedSteps }: Snapshot): string {
  if (points === null) return t("not graded");
  const known = t("{points, plural, one {# point} other {# points}}", { points });
  if (ungradedSteps === 0) return known;
  return t("at least {known} ({ungradedSteps, plural, one {# step} other {# steps}} not graded)", {
    known,
    ungradedSteps,
  });
}

export function factsOf(snapshot: Snapshot, zone?: string): string {
  const files = t("{files, plural, one {# file} other {# files}}", { files: snapshot.files });
  return [timeIn(zone, snapshot.takenAt, "medium"), files, describePoints(snapshot)].join(" · ");
}
