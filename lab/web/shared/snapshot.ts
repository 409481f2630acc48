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

export function factsOf({ takenAt, files, points }: Snapshot, zone?: string): string {
  const score = points === null ? t("not graded") : t("{points, plural, one {# point} other {# points}}", { points });
  return [timeIn(zone, takenAt, "medium"), t("{files, plural, one {# file} other {# files}}", { files }), score].join(
    " · ",
  );
}
