import { finished } from "node:stream/promises";
import { convertBinary } from "@borgar/xlsx-convert";
import { format, isDateFormat } from "numfmt";
import yauzl from "yauzl";
import { InputError } from "../../../common/errors.js";
import { listed } from "../../../common/text.js";
import type { Grid } from "./columns.js";

const MAX_UNPACKED_BYTES = 16 << 20;
const MAX_PARTS = 1000;
const MAX_ROWS = 10_000;
const MAX_COLUMNS = 1000;
/** A spreadsheet keeps 15 digits, and turns the rest into zeros. */
const FIRST_INEXACT_NUMBER = 1e15;
const TRIM = "Copy the roster's own rows and columns to a new workbook.";

type Workbook = Awaited<ReturnType<typeof convertBinary>>;
type Sheet = Workbook["sheets"][number];

/** The converter unpacks without a limit. Here a part that outgrows its declared size fails as it is read. */
async function requireModestSize(file: string, bytes: Buffer): Promise<void> {
  const zip = await yauzl.fromBufferPromise(bytes);
  let unpackedBytes = 0;
  for await (const entry of zip.eachEntry()) {
    unpackedBytes += entry.uncompressedSize;
    if (unpackedBytes > MAX_UNPACKED_BYTES || zip.entryCount > MAX_PARTS)
      throw new InputError(`${file} unpacks to over ${MAX_UNPACKED_BYTES >> 20} MB or ${MAX_PARTS} parts.`, TRIM);
    await finished((await zip.openReadStreamPromise(entry)).resume());
  }
}

/** With the zeros and letters that the format adds, since they are part of an id, but never rounded or grouped. */
function numberText(value: number, pattern = "General"): string {
  if (Math.abs(value) >= FIRST_INEXACT_NUMBER) return value.toExponential();
  if (isDateFormat(pattern)) return format("yyyy/mm/dd", value);
  const shown = Number.isInteger(value) ? format(pattern, value, { throws: false }).trim() : "";
  return /^([1-9][\d,.]*(E\+\d+)?)?$/.test(shown) ? String(value) : shown;
}

function rowsOf(file: string, { styles }: Workbook, { name, cells }: Sheet): string[][] {
  const rows: string[][] = [];
  let rowCount = 0;
  for (const [address, { v: value, s: style = 0 }] of Object.entries(cells)) {
    const text = typeof value === "number" ? numberText(value, styles?.[style]?.numberFormat) : String(value ?? "");
    if (text === "") continue;
    const letters = address.replace(/\d+$/, "");
    const column = [...letters].reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0);
    const index = Number(address.slice(letters.length)) - 1;
    if (column > MAX_COLUMNS || (!rows[index] && ++rowCount > MAX_ROWS))
      throw new InputError(`Sheet "${name}" of ${file} has over ${MAX_ROWS} rows or ${MAX_COLUMNS} columns.`, TRIM);
    rows[index] ??= [];
    rows[index][column - 1] = text;
  }
  return rows.map((row) => Array.from(row, (text) => text ?? ""));
}

/** The sheet of that name, or else all that are not hidden. */
export async function readSheets(file: string, bytes: Buffer, wanted: string | undefined): Promise<Grid[]> {
  await requireModestSize(file, bytes);
  const workbook = await convertBinary(bytes, file, { skipMerged: false });
  const sheets = workbook.sheets.filter(({ name, hidden }) =>
    wanted === undefined ? !hidden : name.toLowerCase() === wanted.toLowerCase(),
  );
  if (sheets.length === 0 && wanted !== undefined)
    throw new InputError(
      `${file} has no sheet "${wanted}".`,
      `It has ${listed(workbook.sheets.map(({ name }) => `"${name}"`))}.`,
    );
  return sheets.map((sheet) => {
    const rows = rowsOf(file, workbook, sheet);
    const hidden = sheet.rows?.filter(({ size }) => size === 0) ?? [];
    return {
      sheet: sheet.name,
      rows: (count) => rows.slice(0, count),
      isHidden: (rowNumber) => hidden.some(({ start, end }) => start <= rowNumber && rowNumber <= end),
    };
  });
}
