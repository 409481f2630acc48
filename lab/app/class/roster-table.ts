import { readFileSync, statSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { codeOf, InputError, messageOf } from "../../../common/errors.js";

const MAX_BYTES = 4 << 20;
const MAX_TITLE_ROWS = 30;
const SEPARATORS = [",", ";", "\t", "|"];

/** Headers as spreadsheets and LMSs write them, in lower case and without spaces or punctuation. */
const HEADERS = {
  id: ["id", "studentid", "learnerid", "userid", "学籍番号", "学生番号", "학번"],
  username: ["username", "user", "login", "loginid", "sisloginid", "ユーザ名", "ユーザー名", "아이디"],
  email: ["email", "emailaddress", "mail", "メール", "メールアドレス", "이메일", "이메일주소"],
  sisId: ["sisuserid", "sisid", "idnumber", "studentnumber", "idナンバー"],
  name: ["name", "fullname", "student", "studentname", "displayname", "氏名", "名前", "이름", "성명"],
  firstName: ["firstname", "givenname", "名"],
  lastName: ["lastname", "surname", "familyname", "姓", "성"],
  section: ["section", "group", "groups"],
  key: ["key", "sshkey", "publickey", "sshpublickey", "pubkey"],
};
export type Column = keyof typeof HEADERS;
export const ID_COLUMNS: Column[] = ["id", "username", "email", "sisId"];

export interface RosterRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: Partial<Record<Column, string>>;
}

function columnFor(header: string): Column | undefined {
  const plain = header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.:*-]/g, "");
  return (Object.keys(HEADERS) as Column[]).find((column) => HEADERS[column].includes(plain));
}

/** Spreadsheets guard leading zeros as ="007" or '007. */
function cleaned(cell: string): string {
  return cell
    .normalize("NFC")
    .replace(/[\u200B\uFEFF]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^="(.*)"$|^'(\d+)$/, "$1$2");
}

function readText(file: string): string {
  try {
    if (statSync(file).size > MAX_BYTES)
      throw new InputError(`${file} is over ${MAX_BYTES >> 20} MB.`, "Keep only the roster's own rows and columns.");
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (codeOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA")
      throw new InputError(`Cannot read ${file} (${codeOf(error)}).`, "Name a CSV file that you can read.");
    throw new InputError(`${file} is not UTF-8 text.`, 'Save it from your spreadsheet as "CSV UTF-8".');
  }
}

function split(text: string, delimiter: string, to?: number): string[][] {
  const options = {
    delimiter,
    to,
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
    record_delimiter: ["\r\n", "\n", "\r"],
  };
  return (parse(text, { ...options, skip_records_with_error: to !== undefined }) as string[][]).map((row) =>
    row.map(cleaned),
  );
}

/** The separator and row under which the most headers are known. */
function findHeader(text: string): { separator: string; index: number } | undefined {
  const candidates = SEPARATORS.flatMap((separator) =>
    split(text, separator, MAX_TITLE_ROWS).map((row, index) => ({
      separator,
      index,
      known: new Set(row.map(columnFor).filter(Boolean)),
    })),
  );
  return candidates
    .filter(({ known }) => ID_COLUMNS.some((column) => known.has(column)))
    .sort((left, right) => right.known.size - left.known.size)[0];
}

export function readRosterTable(file: string): RosterRow[] {
  const text = readText(file);
  const found = findHeader(text);
  if (!found)
    throw new InputError(
      `${file} has no header row with a column id, username or email.`,
      "Add a first row that names the columns, such as `id,name`.",
    );
  let rows: string[][];
  try {
    rows = split(text, found.separator);
  } catch (error) {
    throw new InputError(
      `${file} is not valid CSV. ${messageOf(error)}.`,
      "Close the open quote, or save the file again from your spreadsheet.",
    );
  }
  const header = rows[found.index] ?? [];
  const columns = header.map(columnFor);
  const twice = header.find(
    (name, index) => columns[index] && header.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < index,
  );
  if (twice) throw new InputError(`${file} has two columns named ${twice}.`, "Remove or rename one of them.");
  return rows.flatMap((row, index) => {
    const isHeader = columns.every((column, at) => columnFor(row[at] ?? "") === column);
    if (index <= found.index || isHeader || row.every((cell) => cell === "")) return [];
    if (row.slice(header.length).some(Boolean)) {
      throw new InputError(
        `Row ${index + 1} of ${file} has more cells than the header.`,
        `Put quotes around a value that holds "${found.separator}".`,
      );
    }
    // Reversed, so that of two headers with one meaning the first wins.
    const cells = columns.flatMap((column, at) => (column ? [[column, row[at] ?? ""]] : [])).reverse();
    return [{ number: index + 1, cells: Object.fromEntries(cells) }];
  });
}
