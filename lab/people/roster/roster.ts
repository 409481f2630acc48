import ssh2 from "ssh2";
import { InputError } from "../../../common/errors.js";
import { counted, listed, oneLine, shorten } from "../../../common/text.js";
import type { RosterEntry } from "../../model/person.js";
import { COMPOSE_POD } from "../../pods/pod.js";
import { COLUMNS, type Column, columnName, ID_COLUMNS } from "./columns.js";
import { keepingJoined } from "./joined.js";
import { learnerRows, withSectionsJoined } from "./lms.js";
import { roleIn, withoutBystanders } from "./roles.js";
import { quoted, type RosterRow, type RosterTable, readRosterTable, type TableOptions } from "./table.js";

export const MAX_LEARNERS = 2000;
export const MAX_NAME_LENGTH = 200;
const MAX_PROBLEMS_SHOWN = 20;
const RESERVED_IDS = ["default", COMPOSE_POD];
/** A FIDO key, whose signatures ssh2 cannot check. */
const SECURITY_KEY = /^sk-\S+@openssh\.com AAAA/;

export interface Roster {
  /** With the TAs. */
  learners: RosterEntry[];
  /** What the file has a column for. */
  columns: Column[];
  /** How the file was read, and whatever in it was not taken as it stands. */
  notes: string[];
}

interface RosterOptions extends TableOptions {
  /** The ids that the class already has from rosters. */
  enrolled?: string[];
  /** Those who came by a join link. */
  joined?: RosterEntry[];
}

function nameOf({ name = "", firstName = "", lastName = "" }: RosterRow["cells"]): string {
  // Beside a column for one part of the name, "name" may be the other part.
  const familyFirst = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(lastName);
  const holdsFamily = familyFirst ? name.startsWith(lastName) : name.includes(lastName);
  if (name && ((firstName && lastName) || (holdsFamily && name.includes(firstName)))) return name;
  const [given, family] = [firstName || name, lastName || name];
  return (familyFirst ? [family, given] : [given, family]).join(" ").trim();
}

export function idProblem(id: string, column: Column): string | undefined {
  const shown = quoted(id);
  if (id === "") return `has no ${column === "sisId" ? "ID number" : column}`;
  if (/^\d+[.,]\d+(e\+?\d+)?$|^\d+e\+\d+$|^\d+\/\d+\/\d+$/i.test(id))
    return `has the id ${shown}, which a spreadsheet seems to have rewritten as a number or date: format the column as text`;
  if (/^(total|totals|sum|count|average)$/i.test(id))
    return `has the id ${shown}, and looks like a summary row: remove it`;
  if (RESERVED_IDS.includes(id.toLowerCase())) return `has the id ${shown}, which is the name of one of lab's own pods`;
  if (column === "email" && !id.includes("@")) return `has ${shown} for an email address`;
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.@+'-]{0,99}$/u.test(id)) return undefined;
  return `has the id ${shown}; an id is up to 100 letters, digits and _ . @ + - '`;
}

function keyProblem(key: string): string | undefined {
  const parsed = key === "" ? undefined : ssh2.utils.parseKey(key);
  return parsed instanceof Error || parsed?.isPrivateKey()
    ? "has a key that is not one line of an OpenSSH .pub file"
    : undefined;
}

function idIn({ cells }: RosterRow, column: Column): string {
  const id = cells[column] ?? "";
  return column === "email" ? id.toLowerCase() : id.normalize("NFKC");
}

/** A class keeps to the column that its ids came from, or one newcomer with an empty cell would rename everybody. */
function chooseIdColumn({ headers }: RosterTable, rows: RosterRow[], options: RosterOptions): Column {
  if (options.columns?.id !== undefined) return headers.id === headers.email ? "email" : "id";
  const enrolled = new Set(options.enrolled?.map((id) => id.toLowerCase()));
  const count = (column: Column, test: (id: string) => boolean): number =>
    rows.filter((row) => test(idIn(row, column).toLowerCase())).length;
  const [best] = ID_COLUMNS.filter((column) => count(column, Boolean) > 0)
    .map((column) => ({
      column,
      known: count(column, (id) => enrolled.has(id)),
      isFull: count(column, Boolean) === rows.length,
    }))
    .sort((left, right) => right.known - left.known || Number(right.isFull) - Number(left.isFull));
  return best?.column ?? "id";
}

function describeReading({ sheet, headers }: RosterTable, rows: RosterRow[], idColumn: Column): string[] {
  const sources = COLUMNS.flatMap((column) => {
    const header = headers[column === "id" ? idColumn : column];
    return header === undefined ? [] : [`${columnName(column)} from ${quoted(header)}`];
  });
  const notes = [`Reading ${sheet ? `sheet ${quoted(sheet)}: ` : ""}${sources.join(", ") || "a list of addresses"}.`];
  for (const column of ID_COLUMNS.slice(0, ID_COLUMNS.indexOf(idColumn))) {
    const [header, gap] = [headers[column], rows.find(({ cells }) => !cells[column])];
    if (header && gap) notes.push(`${quoted(header)} does not give the ids, since it is empty in row ${gap.number}.`);
  }
  const hidden = rows.filter((row) => row.hidden);
  if (hidden.length > 0)
    notes.push(`Read, though hidden: ${counted(hidden.length, "row")}, such as row ${hidden[0]?.number}.`);
  return notes;
}

/** Names every faulty row at once, so that nothing starts from a roster that is half right. */
export async function readRoster(file: string, options: RosterOptions = {}): Promise<Roster> {
  const table = await readRosterTable(file, options);
  const { rows, notes: roleNotes } = withoutBystanders(withSectionsJoined(learnerRows(table)));
  if (rows.length === 0) throw new InputError(`${file} lists no learners.`, "Add a row for each, under the header.");
  if (rows.length > MAX_LEARNERS)
    throw new InputError(
      `${file} lists over ${MAX_LEARNERS} learners.`,
      "Split the class, with a LAB_HOME for each part.",
    );
  const idColumn = chooseIdColumn(table, rows, options);
  const notes = [...describeReading(table, rows, idColumn), ...roleNotes];
  const problems: string[] = [];
  const rowsByValue = new Map<string, number[]>();
  const entries = rows.map((row): RosterEntry => {
    const { number, cells } = row;
    const { username = "", canvasId = "", sisId = "", section = "", key: offeredKey = "" } = cells;
    const [id, email] = [idIn(row, idColumn), idIn(row, "email")];
    const key = SECURITY_KEY.test(offeredKey) ? "" : offeredKey;
    if (key !== offeredKey)
      notes.push(`The gateway cannot take the security key (sk-) in row ${number}, so ${id} logs in with a token.`);
    for (const problem of [idProblem(id, idColumn), keyProblem(key)])
      if (problem) problems.push(`row ${number} ${problem}`);
    const unique = [
      id && `id ${oneLine(id).toLowerCase()}`,
      idColumn !== "email" && email.includes("@") && `email ${oneLine(email)}`,
    ];
    for (const value of unique) if (value) rowsByValue.set(value, [...(rowsByValue.get(value) ?? []), number]);
    const name = shorten(nameOf(cells), MAX_NAME_LENGTH);
    return { id, name, username, email, canvasId, sisId, section, role: roleIn(row) === "ta" ? "ta" : "learner", key };
  });
  const names = rows.map((row) => ID_COLUMNS.map((column) => idIn(row, column)));
  const learners = keepingJoined(entries, names, options, (note) => notes.push(note));
  for (const [value, numbers] of rowsByValue)
    if (numbers.length > 1) problems.push(`rows ${listed(numbers)} have the same ${value}`);
  if (problems.length === 0) return { learners, notes, columns: Object.keys(table.headers) as Column[] };
  const more = problems.length > MAX_PROBLEMS_SHOWN ? `\n  and ${problems.length - MAX_PROBLEMS_SHOWN} more` : "";
  throw new InputError(
    `In ${file}:\n  ${problems.slice(0, MAX_PROBLEMS_SHOWN).join("\n  ")}${more}`,
    "Correct those rows, or take the ids from another column with `--column id=HEADER`. Nothing was started.",
  );
}
