import { oneLine } from "../../common/text.js";
import type { Syllabus } from "../model/syllabus.js";
import { shownTime } from "../scoring/times.js";
import { table } from "../terminal/table.js";

export function scheduleOf({ title, timezone, exercises }: Syllabus): string {
  const shown = (time: string | undefined): string => (time ? shownTime(time, timezone) : "-");
  const rows = exercises.map(({ name, opens, due, late, weight, counts }) => [
    name,
    shown(opens),
    shown(due),
    late ? `${late.percentPerDay}% a day${late.until ? `, until ${shown(late.until)}` : ""}` : "-",
    String(weight),
    counts,
  ]);
  return `${oneLine(title)}, with times in ${timezone}:\n${table([["EXERCISE", "OPENS", "DUE", "LATE", "WEIGHT", "COUNTS"], ...rows])}`;
}
