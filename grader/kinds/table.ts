import { counted, shorten } from "../../common/text.js";

export interface TableFault {
  problem: string;
  line?: number;
  column?: string;
}

const quoted = (text: string): string => `"${shorten(text, 80)}"`;
const same = (left: string[], right: string[]): boolean => left.join("\n") === right.join("\n");
const fields = (line: string): string[] => line.trim().split(/\s+/);

function shapeFault(expected: string[], actual: string[]): TableFault | undefined {
  if (actual.length === 0) return { problem: "is empty" };
  if (same(expected, actual.filter(Boolean))) {
    return { problem: "has an empty line before or between its rows", line: actual.indexOf("") + 1 };
  }
  if (same(expected.toSorted(), actual.toSorted())) return { problem: "has the right rows in the wrong order" };
  if (
    same(
      expected,
      actual.map((line) => fields(line).join(" ")),
    )
  ) {
    return {
      problem: "has the right values with the wrong spacing: one space between fields, and none before the first",
    };
  }
  if (actual.some((line) => line.includes("\\n"))) {
    return {
      problem:
        "holds the two characters \\n where a line should end. In YAML, \\n is a line end only between double quotes",
    };
  }
  if (actual.length === 1 && /^\[.*\]$/.test(actual.join()))
    return { problem: "holds a list written out as text, not its items" };
  if (actual.length === 1 && expected.length > 1 && expected.every((line) => actual.join().includes(line))) {
    return { problem: "has all its rows on one line: end each row with a line end" };
  }
  return undefined;
}

function rowFault(expected: string[], actual: string[]): TableFault {
  const extra = actual.findIndex((line, index) => !expected.includes(line) || actual.indexOf(line) < index);
  const missing = expected.find((line) => !actual.includes(line));
  const count = `has ${counted(actual.length, "line")} where ${expected.length} ${expected.length === 1 ? "is" : "are"} expected`;
  if (actual.length < expected.length) return { problem: `${count}: ${quoted(missing ?? "")} is missing` };
  return { problem: `${count}: ${quoted(actual[extra] ?? "")} does not belong`, line: extra + 1 };
}

/** Says how `actual` differs from `expected`, in the most telling way that fits. */
export function compareTable(expected: string[], actual: string[], columns: string[] = []): TableFault | undefined {
  if (same(expected, actual)) return undefined;
  const shape = shapeFault(expected, actual);
  if (shape) return shape;
  if (expected.length !== actual.length) return rowFault(expected, actual);
  const index = expected.findIndex((line, at) => line !== actual[at]);
  const [wanted = "", found = ""] = [expected[index], actual[index]];
  const at = fields(wanted).findIndex((field, position) => field !== fields(found)[position]);
  const column = columns[at];
  if (column === undefined || (columns.length > 1 && fields(wanted).length !== fields(found).length)) {
    return { problem: `has ${quoted(found)} where ${quoted(wanted)} is expected`, line: index + 1 };
  }
  const [wantedCell = "", foundCell = ""] =
    columns.length > 1 ? [fields(wanted)[at], fields(found)[at]] : [wanted, found];
  return {
    problem: `has ${quoted(foundCell)} in the ${column} column where ${quoted(wantedCell)} is expected`,
    line: index + 1,
    column,
  };
}
