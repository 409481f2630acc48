// What an LMS adds to its exports.
import { ID_COLUMNS, plainHeader } from "./columns.js";
import type { RosterRow, RosterTable } from "./table.js";

const hasNoId = ({ cells }: RosterRow): boolean => ID_COLUMNS.every((column) => !cells[column]);

const nameIn = ({ cells: { name, firstName = "", lastName = "" } }: RosterRow): string =>
  name ?? `${firstName} ${lastName}`.trim();

const isPointsRow = (row: RosterRow): boolean => hasNoId(row) && /^points possible$/i.test(nameIn(row));

const isTestStudent = (row: RosterRow): boolean => /^(student, test|test student)$/i.test(nameIn(row));

/** Anyone's list may have the headers Student, ID and Section, and its ids must not be sent to Canvas as Canvas's own. */
function isFromCanvas({ headers, rows }: RosterTable): boolean {
  const hasSisColumn = [headers.sisId, headers.username].some((header = "") => plainHeader(header).startsWith("sis"));
  return (
    headers.section !== undefined &&
    (hasSisColumn || rows.some((row) => isPointsRow(row) || /^student, test$/i.test(nameIn(row))))
  );
}

/** Brightspace puts # before ids. */
function withoutHashes(row: RosterRow): RosterRow {
  const cells = { ...row.cells };
  for (const column of ID_COLUMNS) if (/^#[^/!?]*$/.test(cells[column] ?? "")) cells[column] = cells[column]?.slice(1);
  return { ...row, cells };
}

/** Without Canvas's rows for posting policy, points and its test student, and with Canvas's ids marked as such. */
export function learnerRows(table: RosterTable): RosterRow[] {
  const rows = table.rows.filter((row) => !isPointsRow(row)).map(withoutHashes);
  if (!isFromCanvas(table)) return rows;
  return rows
    .filter((row) => !isTestStudent(row) && !(hasNoId(row) && nameIn(row) === ""))
    .map((row) => ({ ...row, cells: { canvasId: row.usualId, ...row.cells } }));
}

/** A list of enrolments has a row for each section of a person. Rows that differ in nothing else become one. */
export function withSectionsJoined(rows: RosterRow[]): RosterRow[] {
  const firsts = new Map<string, RosterRow["cells"]>();
  return rows.flatMap((row) => {
    const cells = { ...row.cells };
    const { section, ...rest } = cells;
    const person = JSON.stringify(rest);
    const first = firsts.get(person);
    if (!first) firsts.set(person, cells);
    if (!section || !first?.section || first.section.split("; ").includes(section)) return [{ ...row, cells }];
    first.section += `; ${section}`;
    return [];
  });
}
