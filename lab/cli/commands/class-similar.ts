import { counted, oneLine, shorten } from "../../../common/text.js";
import { wrapped } from "../../../grader/report/text.js";
import type { Assignment } from "../../model/assignment.js";
import { shownTime } from "../../scoring/times.js";
import { describeFiles, type Findings, type PairFindings, percent } from "../../similarity/findings.js";
import { pairNamed, SimilarityReport } from "../../similarity/report.js";
import { table } from "../../terminal/table.js";
import { localTime } from "../../terminal/terminal.js";
import { chosenAssignment } from "../app.js";
import type { Cli } from "../cli.js";
import { MATCH_MARK, sideBySide } from "../side-by-side.js";

const paragraph = (cli: Cli, text: string): string => `${wrapped(text, cli.terminal.screen.columns)}\n`;

function listOf(cli: Cli, { exercise, compared, pairs, more }: Findings, assignment: Assignment): string[] {
  const heading = `Compared the work of ${counted(compared, "learner")} on ${exercise}.`;
  if (pairs.length === 0) return [paragraph(cli, `${heading} No pair is unusually alike.`)];
  const rows = pairs.map(({ left, right, score, savedFirst, files: [first, ...rest] }) => [
    `${left} ${right}`,
    percent(score).padStart(4),
    savedFirst ?? "-",
    `${first ? shorten(oneLine(describeFiles(first)), 60) : "-"}${rest.length > 0 ? `, and ${rest.length} more` : ""}`,
  ]);
  const command = `lab class similar${assignment.option()} NAME NAME`;
  const unlisted = more > 0 ? `And ${counted(more, "pair")} with lower scores.\n` : "";
  return [
    paragraph(cli, heading),
    table([["PAIR", "SCORE", "SAVED FIRST", "FILES"], ...rows]) + unlisted,
    paragraph(cli, `\`${command}\` shows a pair side by side.`),
  ];
}

function viewOf(cli: Cli, pair: PairFindings, { isSingle, zone }: Assignment): string[] {
  const { left, right, exercise, score, isLead, passages, savedAt } = pair;
  const heading = `${left} and ${right} score ${percent(score)} on ${exercise}, and are ${isLead ? "" : "not "}unusually alike.`;
  if (passages.length === 0) return [paragraph(cli, `${heading} No passage of their own work matches.`)];
  const shown = (time: string): string => (isSingle ? localTime(time) : `${shownTime(time, zone)} (${zone})`);
  const saved = (id: string, time: string | null): string =>
    time ? `${id} first saved the matching text at ${shown(time)}.` : `No snapshot of ${id} has the matching text.`;
  return [
    [heading, saved(left, savedAt.left), saved(right, savedAt.right), `Lines marked ${MATCH_MARK} match.`]
      .map((text) => paragraph(cli, text))
      .join(""),
    ...passages.map((passage) => sideBySide(passage, [left, right], cli.terminal.screen)),
  ];
}

export async function run(cli: Cli, names: string[]): Promise<void> {
  const assignment = chosenAssignment(cli);
  const ids = names.length > 0 ? pairNamed(assignment, names) : undefined;
  const report = await SimilarityReport.take(assignment, { onProgress: cli.progressBar("Reading") });
  const found = await (ids ? report.pair(ids) : report.findings());
  for (const { id, text } of found.warnings) cli.warnAbout(id, text);
  if (cli.isJson) return cli.json(found);
  const parts = "pairs" in found ? listOf(cli, found, assignment) : viewOf(cli, found, assignment);
  cli.terminal.out([...parts, paragraph(cli, found.caution)].join("\n"));
}
