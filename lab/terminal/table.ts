import stringWidth from "string-width";
import { type Language, say, type Text } from "../../common/language/message.js";
import { padded } from "../../grader/report/text.js";

/** Columns padded by display width, so that wide characters line up. */
export function table(cells: Text[][], language?: Language): string {
  const rows = cells.map((row) => row.map((cell) => say(cell, language)));
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => stringWidth(row[column] ?? ""))));
  const lines = rows.map((row) => row.map((cell, column) => padded(cell, widths[column] ?? 0)).join("  "));
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}
