// The file for Canvas's gradebook import. Canvas takes each column for an assignment, so there is no total.

import type { Member } from "../../model/course.js";
import type { Gradebook, Mark } from "../gradebook.js";
import { asLmsNumber, type LmsColumn, lmsColumnsOf } from "../lms-columns.js";
import { csv } from "./grades.js";

/** Those of deep linking, once their exercises have opened. */
export function canvasColumnsOf({ exercises }: Gradebook): LmsColumn[] {
  const columns = lmsColumnsOf(exercises);
  return exercises.flatMap(({ name, opened }) => (opened && columns.get(name)) || []);
}

const identify = ({ id, name, canvasId, sisId, username, email, section }: Member): string[] =>
  canvasId ? [name, canvasId, sisId, username, section] : [name || id, "", sisId, username || email || id, section];

/** Canvas leaves an empty cell out of its total. */
function cellOf(marks: Mark[], { name, maximum }: LmsColumn): number | "" {
  const mark = marks.find(({ exercise }) => exercise === name);
  return mark?.countsSoFar ? asLmsNumber((maximum * mark.points) / mark.possible) : "";
}

/** `members` are in the order of the gradebook's rows. */
export function canvasCsv({ learners }: Gradebook, members: Member[], columns: LmsColumn[]): string {
  return csv([
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", ...columns.map(({ label }) => label)],
    ["Points Possible", "", "", "", "", ...columns.map(({ maximum }) => maximum)],
    ...learners.map(({ marks }, row) => [
      ...identify(members[row] as Member),
      ...columns.map((column) => cellOf(marks, column)),
    ]),
  ]);
}
