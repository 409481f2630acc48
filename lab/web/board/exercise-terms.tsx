import type { ExerciseColumn } from "../../course/gradebook.js";
import { timeIn } from "../shared/time.js";

export function ExerciseTerms({ column, zone }: { column: ExerciseColumn; zone: string }) {
  const { opened, opens, due, late, weight, counts } = column;
  const terms = [
    !opened && opens && `Opens ${timeIn(zone, opens)}`,
    due ? `Due ${timeIn(zone, due)} (${zone})` : `No due time${opened ? "" : ` (${zone})`}`,
    late && `late: ${late.percentPerDay}% a day${late.until ? `, until ${timeIn(zone, late.until)}` : ""}`,
    `weight ${weight}`,
    `${counts} work counts`,
  ];
  return <p class="muted">{terms.filter(Boolean).join(" · ")}</p>;
}
