// From a roster's bytes to rows of text.

import { readFileSync, statSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { codeOf, InputError, messageOf } from "../../../common/errors.js";
import type { Grid } from "./columns.js";

const MAX_BYTES = 4 << 20;
const SEPARATORS = [",", ";", "\t", "|"];
const ZIP_SIGNATURE = "504b0304";
/** Of .xls, and of an .xlsx that has a password. */
const COMPOUND_FILE_SIGNATURE = "d0cf11e0";
const SAVE_AGAIN = 'Save or export it from your spreadsheet as .xlsx, without a password, or as "CSV UTF-8".';

export interface FileOptions {
  encoding?: string;
  sheet?: string;
}

function readBytes(file: string): Buffer {
  try {
    if (statSync(file).size <= MAX_BYTES) return readFileSync(file);
  } catch (error) {
    throw new InputError(`Cannot read ${file} (${codeOf(error)}).`, "Name a CSV or .xlsx file that you can read.");
  }
  throw new InputError(`${file} is over ${MAX_BYTES >> 20} MB.`, "Keep only the roster's own rows and columns.");
}

function textOf(file: string, bytes: Buffer, encoding = "UTF-8"): string {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // As a stream, since Node 20 otherwise takes windows-1252 for Latin-1, and loses Š, œ and ’.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    const examples = "such as windows-1252, shift_jis, euc-kr or utf-16le";
    if (codeOf(error) === "ERR_ENCODING_NOT_SUPPORTED")
      throw new InputError(`There is no encoding named ${encoding}.`, `Give --encoding one ${examples}.`);
    throw new InputError(
      `${file} is not ${encoding} text.`,
      `Save it from your spreadsheet as .xlsx or "CSV UTF-8", or give its encoding with --encoding, ${examples}.`,
    );
  }
}

function split(file: string, text: string, delimiter: string, to?: number): string[][] {
  try {
    return parse(text, {
      delimiter,
      to,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== "\t",
      record_delimiter: ["\r\n", "\n", "\r"],
      skip_records_with_error: to !== undefined,
    });
  } catch (error) {
    throw new InputError(
      `${file} is not valid CSV. ${messageOf(error)}.`,
      "Close the open quote, or save the file again from your spreadsheet.",
    );
  }
}

/** The content tells a workbook from text, since a file's name often does not. */
export async function readGrids(file: string, { encoding, sheet }: FileOptions): Promise<Grid[]> {
  const bytes = readBytes(file);
  const signature = bytes.toString("hex", 0, 4);
  if (signature === COMPOUND_FILE_SIGNATURE)
    throw new InputError(`${file} is an old Excel file (.xls), or has a password.`, SAVE_AGAIN);
  if (signature === ZIP_SIGNATURE) {
    const { readSheets } = await import("./workbook.js");
    return readSheets(file, bytes, sheet).catch((cause) => {
      if (cause instanceof InputError) throw cause;
      const message = `${file} is damaged, or is not an .xlsx workbook: lab does not read .ods, .numbers or .xlsb.`;
      throw new InputError(message, SAVE_AGAIN, { cause });
    });
  }
  if (sheet !== undefined) throw new InputError(`${file} is text, and has no sheets.`, "Leave out --sheet.");
  const text = textOf(file, bytes, encoding);
  return SEPARATORS.map((separator) => ({ separator, rows: (count) => split(file, text, separator, count) }));
}
