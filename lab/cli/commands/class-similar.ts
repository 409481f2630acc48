import { counted, oneLine, shorten } from "../../../common/text.js";
import { wrapped } from "../../../grader/report/text.js";
import type { Assignment } from "../../model/assignment.js";
import { assignmentNamed } from "../../model/assignment.js";
import { shownTime } from "../../scoring/times.js";
import { describeFiles, type Findings, type PairFindings, percent } from "../../similarity/findings.js";
import { pairNamed, SimilarityReport } from "../../similarity/report.js";
import { table } from "../../terminal/table.js";
import { localTime, printJson } from "../../terminal/terminal.js";
import { openClass, progressBar } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ListOptions } from "../options.js";
import { MATCH_MARK, sideBySide } from "../side-by-side.js";
import { warnAbout } from "../terminal.js";

const paragraph = (host: Host, text: string): string => `${wrapped(text, host.terminal.screen.columns)}\n`;

function listOf(host: Host, { exercise, compared, pairs, more }: Findings, assignment: Assignment): string[] {
  const heading = `Compared the work of ${counted(compared, "learner")} on ${exercise}.`;
  if (pairs.length === 0) return [paragraph(host, `${heading} No pair is unusually alike.`)];
  const rows = pairs.map(({ left, right, score, savedFirst, files: [first, ...rest] }) => [
    `${left} ${right}`,
    percent(score).padStart(4),
    savedFirst ?? "-",
    `${first ? shorten(oneLine(describeFiles(first)), 60) : "-"}${rest.length > 0 ? `, and ${rest.length} more` : ""}`,
  ]);
  const command = `lab class similar${assignment.option()} NAME NAME`;
  const unlisted = more > 0 ? `And ${counted(more, "pair")} with lower scores.\n` : "";
  return [
    paragraph(host, heading),
    table([["PAIR", "SCORE", "SAVED FIRST", "FILES"], ...rows]) + unlisted,
    paragraph(host, `\`${command}\` shows a pair side by side.`),
  ];
}

function viewOf(host: Host, pair: PairFindings, { isSingle, zone }: Assignment): string[] {
  const { left, right, exercise, score, isLead, passages, savedAt } = pair;
  const heading = `${left} and ${right} score ${percent(score)} on ${exercise}, and are ${isLead ? "" : "not "}unusually alike.`;
  if (passages.length === 0) return [paragraph(host, `${heading} No passage of their own work matches.`)];
  const shown = (time: string): string => (isSingle ? localTime(time) : `${shownTime(time, zone)} (${zone})`);
  const saved = (id: string, time: string | null): string =>
    time ? `${id} first saved the matching text at ${shown(time)}.` : `No snapshot of ${id} has the matching text.`;
  return [
    [heading, saved(left, savedAt.left), saved(right, savedAt.right), `Lines marked ${MATCH_MARK} match.`]
      .map((text) => paragraph(host, text))
      .join(""),
    ...passages.map((passage) => sideBySide(passage, [left, right], host.terminal.screen)),
  ];
}

export async function run(
  host: Host,
  names: string[],
  { exercise, format }: ListOptions & ExerciseOptions,
): Promise<void> {
  const assignment = assignmentNamed(openClass(host), exercise);
  const ids = names.length > 0 ? pairNamed(assignment, names) : undefined;
  const report = await SimilarityReport.take(assignment, { onProgress: progressBar(host, "Reading") });
  const found = await (ids ? report.pair(ids) : report.findings());
  for (const { id, text } of found.warnings) warnAbout(host, id, text);
  if (format === "json") return printJson(host.terminal, found);
  const parts = "pairs" in found ? listOf(host, found, assignment) : viewOf(host, found, assignment);
  host.terminal.out([...parts, paragraph(host, found.caution)].join("\n"));
}
