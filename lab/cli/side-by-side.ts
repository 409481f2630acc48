import picocolors from "picocolors";
import wrapAnsi from "wrap-ansi";
import { oneLine, printable } from "../../common/text.js";
import { padded, type Screen } from "../../grader/report/text.js";
import type { Excerpt, Passage } from "../similarity/passages.js";

export const MATCH_MARK = "=";
const DIVIDER = " │ ";
/** On a narrower screen, one learner's lines follow the other's. */
const MIN_COLUMNS = 70;
const MIN_TEXT_COLUMNS = 10;

type Line = Excerpt["lines"][number];

/** Keeps the matching lines level, where one side has comments or blank lines between them. */
function* levelled(left: Line[], right: Line[]): Iterable<[Line | undefined, Line | undefined]> {
  for (let [one, other] = [0, 0]; one < left.length || other < right.length; ) {
    const leftWaits = left[one]?.matches && right[other]?.matches === false;
    const rightWaits = right[other]?.matches && left[one]?.matches === false;
    yield [leftWaits ? undefined : left[one++], rightWaits ? undefined : right[other++]];
  }
}

export function sideBySide({ left, right }: Passage, ids: [string, string], { columns, colour }: Screen): string {
  const { bold, dim, yellow } = picocolors.createColors(colour);
  const isStacked = columns < MIN_COLUMNS;
  const width = isStacked ? columns : (columns - DIVIDER.length) >> 1;
  const digits = String(Math.max(...[left, right].map(({ lines }) => lines.at(-1)?.number ?? 0))).length;
  const cut = (text: string, room: number): string[] =>
    wrapAnsi(text, Math.max(room, MIN_TEXT_COLUMNS), { hard: true, trim: false, wordWrap: false }).split("\n");
  const title = (id: string, { path, snapshot }: Excerpt): string[] =>
    cut(oneLine(`${id}: ${path}${snapshot ? ` (snapshot ${snapshot})` : ""}`), width).map(bold);
  const rowsOf = (line?: Line): string[] => {
    if (!line) return [];
    const margin = (index: number): string =>
      `${dim(String(index ? "" : line.number).padStart(digits))} ${line.matches && !index ? MATCH_MARK : " "} `;
    const parts = cut(printable(line.text).replaceAll("\t", "    "), width - digits - 3);
    return parts.map((part, index) => margin(index) + (line.matches ? yellow(part) : part));
  };
  const beside = (one: string[], other: string[]): string[] =>
    Array.from(
      { length: Math.max(one.length, other.length) },
      (_, row) => `${padded(one[row] ?? "", width)}${DIVIDER}${other[row] ?? ""}`,
    );
  const rows = isStacked
    ? [title(ids[0], left), left.lines.flatMap(rowsOf), title(ids[1], right), right.lines.flatMap(rowsOf)]
    : [
        beside(title(ids[0], left), title(ids[1], right)),
        ...Array.from(levelled(left.lines, right.lines), ([one, other]) => beside(rowsOf(one), rowsOf(other))),
      ];
  return rows
    .flat()
    .map((row) => `${row.trimEnd()}\n`)
    .join("");
}
