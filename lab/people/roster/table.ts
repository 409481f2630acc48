// Finding the roster's table in its file: the header row, and what each column means.

import { InputError } from "../../../common/errors.js";
import { listed, listedUpTo, oneLine, shorten } from "../../../common/text.js";
import { COLUMNS, type Column, columnFor, type Grid, ID_COLUMNS, type NamedColumns, plainHeader } from "./columns.js";
import { type FileOptions, readGrids } from "./file.js";

const MAX_TITLE_ROWS = 30;

const EMAIL_ADDRESS = /^[^\s@,;|]+@[^\s@,;|]+$/;

export interface TableOptions extends FileOptions {
  columns?: NamedColumns;
}

export interface RosterRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: Partial<Record<Column, string>>;
  /** What stands under the usual header for the id, even if `--column` takes the id from another. */
  usualId?: string;
  hidden?: boolean;
}

export interface RosterTable {
  sheet?: string;
  /** The header under which each column was found. A bare list of addresses has none. */
  headers: NamedColumns;
  rows: RosterRow[];
}

interface Header {
  grid: Grid;
  index: number;
  names: string[];
  positions: Map<Column, number>;
}

export const quoted = (text: string): string => `"${shorten(oneLine(text), 40)}"`;

/** Spreadsheets guard leading zeros as ="007" or '007. */
function cleaned(cell: string): string {
  return cell
    .normalize("NFC")
    .replace(/[\u200B\uFEFF]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^="(.*)"$|^'(\d+)$/, "$1$2");
}

const rowsOf = (grid: Grid, count?: number): string[][] => grid.rows(count).map((row) => row.map(cleaned));

/** Of two headers with one meaning, the first wins. */
function positionsIn(names: string[], named: NamedColumns): Map<Column, number> {
  const [plain, meanings] = [names.map(plainHeader), names.map(columnFor)];
  // A header keeps its usual meaning beside that of the id, which any column may supply.
  for (const [column, header] of Object.entries(named))
    if (column !== "id") meanings[plain.indexOf(plainHeader(header))] = undefined;
  const positions = COLUMNS.map((column) => {
    const header = named[column];
    return [column, header === undefined ? meanings.indexOf(column) : plain.indexOf(plainHeader(header))] as const;
  });
  return new Map(positions.filter(([, position]) => position >= 0));
}

/** The rows that could be the header. The one with the most known columns comes first. */
function findHeaders(grids: Grid[], named: NamedColumns): Header[] {
  return grids
    .flatMap((grid) =>
      rowsOf(grid, MAX_TITLE_ROWS).flatMap((names, index) => [
        { grid, index, names, positions: positionsIn(names, named) },
      ]),
    )
    .filter(({ positions }) => ID_COLUMNS.some((column) => positions.has(column)))
    .filter(({ positions }) => COLUMNS.every((column) => named[column] === undefined || positions.has(column)))
    .sort((left, right) => right.positions.size - left.positions.size);
}

/** A list of email addresses, one to a row, needs no header. */
function addressList(grid: Grid): RosterTable | undefined {
  const isList = (rows: string[][]): boolean =>
    rows.flat().some(Boolean) &&
    rows.every((row) => row.filter(Boolean).every((cell, at) => at === 0 && EMAIL_ADDRESS.test(cell)));
  if (!isList(rowsOf(grid, MAX_TITLE_ROWS))) return undefined;
  const rows = rowsOf(grid).flatMap((row, index) => {
    const email = row.filter(Boolean).join(" ");
    return email ? [{ number: index + 1, cells: { email }, hidden: grid.isHidden?.(index + 1) }] : [];
  });
  return { sheet: grid.sheet, headers: {}, rows };
}

function noHeader(file: string, grids: Grid[], named: NamedColumns): InputError {
  const [widest = []] = grids
    .flatMap((grid) => rowsOf(grid, MAX_TITLE_ROWS).flatMap((row) => [row.filter(Boolean)]))
    .sort((left, right) => right.length - left.length);
  if (widest.length === 0) return new InputError(`${file} is empty.`, "Add a header such as `id,name`, and the rows.");
  const wanted = Object.values(named).map(quoted);
  if (!ID_COLUMNS.some((column) => named[column])) wanted.push("a column id, username or email");
  return new InputError(
    `${file} has no header row with ${listed(wanted)}. It has ${listedUpTo(widest.map(quoted))}.`,
    widest.some((cell) => cell.includes("\0"))
      ? "If it is UTF-16 text, add --encoding utf-16le."
      : "Name the header of the ids with `--column id=HEADER`, or add a first row such as `id,name`.",
  );
}

function tableUnder(file: string, { grid, index: headerIndex, names, positions }: Header): RosterTable {
  const plain = names.map(plainHeader);
  const twice = [...positions.values()].find((at) => plain.lastIndexOf(plain[at] ?? "") !== at);
  if (twice !== undefined)
    throw new InputError(`${file} has two columns named ${names[twice]}.`, "Remove or rename one of them.");
  const cellsOf = (row: string[]): NamedColumns =>
    Object.fromEntries([...positions].map(([column, at]) => [column, row[at] ?? ""]));
  // Lists that were pasted together repeat the header. A lone "user" under "username" is a learner, though.
  const isHeader = (row: string[]): boolean =>
    [...positions].every(
      ([column, at]) =>
        plainHeader(row[at] ?? "") === plain[at] || (positions.size > 1 && columnFor(row[at] ?? "") === column),
    );
  const usualIdAt = names.map(columnFor).indexOf("id");
  const rows = rowsOf(grid).flatMap((row, index) => {
    if (index <= headerIndex || isHeader(row) || row.every((cell) => cell === "")) return [];
    // In a workbook, a note beside the table shifts no other cell.
    if (grid.separator && row.slice(names.length).some(Boolean)) {
      throw new InputError(
        `Row ${index + 1} of ${file} has more cells than the header.`,
        `Put quotes around a value that holds "${grid.separator}".`,
      );
    }
    return [{ number: index + 1, cells: cellsOf(row), usualId: row[usualIdAt], hidden: grid.isHidden?.(index + 1) }];
  });
  return { sheet: grid.sheet, headers: cellsOf(names), rows };
}

export async function readRosterTable(file: string, options: TableOptions): Promise<RosterTable> {
  const { columns: named = {} } = options;
  const grids = await readGrids(file, options);
  const tables = [...new Set(grids.map(({ sheet }) => sheet))].flatMap((sheet) => {
    const views = grids.filter((grid) => grid.sheet === sheet);
    const [header] = findHeaders(views, named);
    if (header) return [tableUnder(file, header)];
    return Object.keys(named).length > 0 ? [] : (views.map(addressList).find(Boolean) ?? []);
  });
  const filled = tables.filter(({ rows }) => rows.length > 0);
  if (filled.length > 1)
    throw new InputError(
      `${file} lists learners on several sheets: ${listed(filled.map(({ sheet = "" }) => quoted(sheet)))}.`,
      "Choose one with --sheet NAME. To enrol them all, run this once for each.",
    );
  const table = filled[0] ?? tables[0];
  if (!table) throw noHeader(file, grids, named);
  return table;
}
