import ssh2 from "ssh2";
import { InputError } from "../../../common/errors.js";
import { listed, oneLine, shorten } from "../../../common/text.js";
import { COMPOSE_POD } from "../../pods/pod.js";
import { type Column, ID_COLUMNS, type RosterRow, readRosterTable } from "./roster-table.js";

export const MAX_LEARNERS = 2000;
const MAX_NAME_LENGTH = 200;
const MAX_PROBLEMS_SHOWN = 20;
const RESERVED_IDS = ["default", COMPOSE_POD];

export interface RosterEntry {
  id: string;
  name: string;
  username: string;
  email: string;
  /** The ids by which Canvas knows the learner. */
  canvasId: string;
  sisId: string;
  section: string;
  /** An OpenSSH public key, or empty. */
  key: string;
}

/** Canvas puts these among the learners. */
function isCanvasFiller({ cells }: RosterRow): boolean {
  const unnamed = ID_COLUMNS.every((column) => !cells[column]);
  const isCanvas = cells.sisId !== undefined && cells.section !== undefined;
  return (
    (unnamed && /^points possible$/i.test(cells.name ?? "")) ||
    (isCanvas && ((unnamed && !cells.name) || /^(student, test|test student)$/i.test(cells.name ?? "")))
  );
}

function nameOf({ name = "", firstName = "", lastName = "" }: RosterRow["cells"]): string {
  // Beside a family name, Korean exports put the given name under the header for "name".
  const given = firstName || (/\p{sc=Hangul}/u.test(lastName) && !name.startsWith(lastName) ? name : "");
  if (name && given !== name) return name;
  const familyFirst = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(lastName);
  return (familyFirst ? [lastName, given] : [given, lastName]).join(" ").trim();
}

function idProblem(id: string, column: Column): string | undefined {
  const shown = `"${shorten(oneLine(id), 40)}"`;
  if (id === "") return `has no ${column === "sisId" ? "ID number" : column}`;
  if (/^\d+[.,]\d+(e\+?\d+)?$|^\d+e\+\d+$/i.test(id))
    return `has the id ${shown}, which a spreadsheet seems to have rewritten as a number: format the column as text`;
  if (/^(total|totals|sum|count|average)$/i.test(id))
    return `has the id ${shown}, and looks like a summary row: remove it`;
  if (RESERVED_IDS.includes(id.toLowerCase())) return `has the id ${shown}, which is the name of one of lab's own pods`;
  if (column === "email" && !id.includes("@")) return `has ${shown} for an email address`;
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.@+-]{0,99}$/u.test(id)) return undefined;
  return `has the id ${shown}; an id is up to 100 letters, digits and _ . @ + -`;
}

function keyProblem(key: string): string | undefined {
  const parsed = key === "" ? undefined : ssh2.utils.parseKey(key);
  return parsed instanceof Error || parsed?.isPrivateKey()
    ? "has a key that is not one line of an OpenSSH .pub file"
    : undefined;
}

/** Names every faulty row at once, so that nothing starts from a roster that is half right. */
export function readRoster(file: string): RosterEntry[] {
  const rows = readRosterTable(file).filter((row) => !isCanvasFiller(row));
  if (rows.length === 0) throw new InputError(`${file} lists no learners.`, "Add a row for each, under the header.");
  if (rows.length > MAX_LEARNERS)
    throw new InputError(
      `${file} lists over ${MAX_LEARNERS} learners.`,
      "Split the class, with a LAB_HOME for each part.",
    );
  const idColumn = ID_COLUMNS.find((column) => rows.some(({ cells }) => cells[column])) ?? "id";
  const problems: string[] = [];
  const rowsByValue = new Map<string, number[]>();
  const learners = rows.map(({ number, cells }): RosterEntry => {
    const { username = "", sisId = "", section = "", key = "" } = cells;
    const email = cells.email?.toLowerCase() ?? "";
    const id = idColumn === "email" ? email : (cells[idColumn] ?? "").normalize("NFKC");
    for (const problem of [idProblem(id, idColumn), keyProblem(key)])
      if (problem) problems.push(`row ${number} ${problem}`);
    const unique = [
      id && `id ${oneLine(id).toLowerCase()}`,
      idColumn !== "email" && email.includes("@") && `email ${oneLine(email)}`,
    ];
    for (const value of unique) if (value) rowsByValue.set(value, [...(rowsByValue.get(value) ?? []), number]);
    const canvasId = cells.sisId !== undefined && cells.section !== undefined ? (cells.id ?? "") : "";
    return { id, name: shorten(nameOf(cells), MAX_NAME_LENGTH), username, email, canvasId, sisId, section, key };
  });
  for (const [value, numbers] of rowsByValue)
    if (numbers.length > 1) problems.push(`rows ${listed(numbers)} have the same ${value}`);
  if (problems.length === 0) return learners;
  const more = problems.length > MAX_PROBLEMS_SHOWN ? `\n  and ${problems.length - MAX_PROBLEMS_SHOWN} more` : "";
  throw new InputError(
    `In ${file}:\n  ${problems.slice(0, MAX_PROBLEMS_SHOWN).join("\n  ")}${more}`,
    "Correct those rows and run this again. Nothing was started.",
  );
}
