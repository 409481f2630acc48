import { diffArrays } from "diff";
import type { CheckReport, StepReport } from "./report.js";
import { failureOf } from "./report.js";

export interface DetailLine {
  label: string;
  text: string;
  tone?: "expected" | "actual";
}

const MAX_DIFF_LINES = 12;
const CONTEXT_LINES = 2;
const MAX_EDITS = 200;

/** Finding the fewest edits takes time in their number squared, so texts that differ more are compared line by line. */
function changesBetween(
  expected: string[],
  actual: string[],
): { value: string[]; added?: boolean; removed?: boolean }[] {
  const changes = diffArrays(expected, actual, { maxEditLength: MAX_EDITS });
  if (changes) return changes;
  return Array.from({ length: Math.max(expected.length, actual.length) }).flatMap((_, at) => {
    const [old, now] = [expected.slice(at, at + 1), actual.slice(at, at + 1)];
    return old[0] === now[0]
      ? [{ value: old }]
      : [
          { value: old, removed: true },
          { value: now, added: true },
        ];
  });
}

/** A long diff is cut down to the lines around its first difference. */
function diffOf(expected: string, actual: string): DetailLine[] {
  const lines = changesBetween(expected.split("\n"), actual.split("\n")).flatMap(({ value, added, removed }) =>
    value.map(
      (text): DetailLine => ({
        label: "",
        text: `${added ? "+" : removed ? "-" : " "} ${text}`,
        tone: added ? "actual" : removed ? "expected" : undefined,
      }),
    ),
  );
  const start = lines.length > MAX_DIFF_LINES ? Math.max(lines.findIndex(({ tone }) => tone) - CONTEXT_LINES, 0) : 0;
  const kept = lines.slice(start, start + MAX_DIFF_LINES);
  const rest = lines.length - start - kept.length;
  return [
    { label: "diff", text: "- expected, + yours" },
    ...kept,
    ...(rest > 0 ? [{ label: "", text: `  (${rest} more lines)` }] : []),
  ];
}

/** The evidence for a failure, for every format to lay out in its own way. */
export function detailsOf({ file, line, input, expected, actual }: CheckReport): DetailLine[] {
  const lines: DetailLine[] = [];
  if (file) lines.push({ label: "file", text: line ? `${file}:${line}` : file });
  if (input) lines.push({ label: "input", text: input });
  if (expected !== undefined && actual !== undefined && `${expected}${actual}`.includes("\n")) {
    return [...lines, ...diffOf(expected, actual)];
  }
  if (expected !== undefined) lines.push({ label: "expected", text: expected, tone: "expected" });
  const actualLines = actual?.split("\n").slice(0, MAX_DIFF_LINES) ?? [];
  return [
    ...lines,
    ...actualLines.map((text, index): DetailLine => ({ label: index ? "" : "actual", text, tone: "actual" })),
  ];
}

/** A step's outcome as plain text, for formats that have one text field. */
export function explanationOf(step: StepReport): string {
  const failure = failureOf(step);
  const lines = [
    step.status === "todo" && "Not begun.",
    step.given && "Given by a catch-up, so it earns no points.",
    step.blockedBy && `Fix step ${step.blockedBy} first: the cause is reported there.`,
    failure?.message,
    ...(failure ? detailsOf(failure).map(({ label, text }) => `${label.padEnd(10)}${text}`) : []),
    ...step.notes.map((note) => `Note: ${note}`),
  ];
  return lines.filter(Boolean).join("\n");
}
