import { diffArrays } from "diff";
import { type Language, say, type Text, t } from "../../common/language/message.js";
import type { CheckReport, StepReport } from "./report.js";
import { checkIn } from "./wording.js";

export interface DetailLine {
  /** In English, for programs. `name` is for people. */
  label: string;
  name?: string;
  text: string;
  tone?: "expected" | "actual";
}

const NAMES = {
  "": "",
  file: t("file"),
  input: t("input"),
  expected: t("expected"),
  actual: t("actual"),
  diff: t("diff"),
};

/** A line in no language yet. */
interface Detail extends Pick<DetailLine, "tone"> {
  label: keyof typeof NAMES;
  text: Text;
}

type Change = { value: string[]; added?: boolean; removed?: boolean };

const MAX_DIFF_LINES = 12;
const CONTEXT_LINES = 2;
const MAX_EDITS = 200;

/** Finding the fewest edits takes time in their number squared, so texts that differ more are compared line by line. */
function changesBetween(expected: string[], actual: string[]): Change[] {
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
function diffOf(expected: string, actual: string): Detail[] {
  const lines = changesBetween(expected.split("\n"), actual.split("\n")).flatMap(({ value, added, removed }) =>
    value.map(
      (text): Detail => ({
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
    { label: "diff", text: t("- expected, + yours") },
    ...kept,
    ...(rest > 0 ? [{ label: "" as const, text: t("  ({count} more lines)", { count: rest }) }] : []),
  ];
}

function evidenceOf({ file, line, input, expected, actual }: CheckReport): Detail[] {
  const lines: Detail[] = [];
  if (file) lines.push({ label: "file", text: line ? `${file}:${line}` : file });
  if (input) lines.push({ label: "input", text: input });
  if (expected !== undefined && actual !== undefined && `${expected}${actual}`.includes("\n")) {
    return [...lines, ...diffOf(expected, actual)];
  }
  if (expected !== undefined) lines.push({ label: "expected", text: expected, tone: "expected" });
  const actualLines = actual?.split("\n").slice(0, MAX_DIFF_LINES) ?? [];
  return [
    ...lines,
    ...actualLines.map((text, index): Detail => ({ label: index ? "" : "actual", text, tone: "actual" })),
  ];
}

/** The evidence for a failure, for every format to lay out in its own way. */
export function detailsOf(check: CheckReport, language?: Language): DetailLine[] {
  return evidenceOf(checkIn(check, language)).map((detail) => ({
    ...detail,
    name: say(NAMES[detail.label], language),
    text: say(detail.text, language),
  }));
}

/** Only a `partial` step has more than one failure. */
export function furtherFailures({ checks }: StepReport): Text[] {
  const failed = checks.filter(({ status }) => status === "fail");
  return failed
    .slice(1)
    .map(({ title, message = "" }) =>
      t("Also not met: {title}. {message}", { title, message: message.trim().split("\n")[0] ?? "" }),
    );
}
