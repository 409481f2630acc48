import { oneLine } from "../../../common/text.js";
import { type HistoryEntry, historyOf } from "../../grading/history.js";
import { standingOf } from "../../grading/standing.js";
import { podNamed } from "../../model/pod-names.js";
import { hostActor } from "../../people/access.js";
import { VERSION_DIGITS } from "../../publishing/publish.js";
import { describeAdjustment } from "../../scoring/decisions.js";
import { typedTime } from "../../scoring/times.js";
import { table } from "../../terminal/table.js";
import { localTime, printJson } from "../../terminal/terminal.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { LEGEND, markOf } from "../marks.js";
import type { ExerciseOptions, ListOptions } from "../options.js";

export async function run(
  host: Host,
  name: string,
  { format, exercise: asked }: ListOptions & ExerciseOptions,
): Promise<void> {
  const course = openClass(host);
  const attempt = podNamed(course, asked === undefined ? name : `${name}+${asked}`, hostActor());
  const exercise = attempt.exercise();
  const submissions = historyOf(attempt);
  const { points } = standingOf(attempt);
  const adjustments = attempt.adjustments();
  if (format === "json")
    return printJson(host.terminal, { learner: attempt.id, exercise: exercise.name, points, submissions, adjustments });
  const zone = attempt.assignment.isSingle ? undefined : attempt.assignment.zone;
  const shown = (time: string): string => (zone ? typedTime(time, zone) : localTime(time));
  const decisions = adjustments
    .map((each) => `${shown(each.at)}  ${oneLine(describeAdjustment(each, shown))}\n`)
    .join("");
  if (submissions.length === 0) return host.terminal.out(`${attempt.name} has not been graded yet.\n${decisions}`);
  const marks = ({ verdicts }: HistoryEntry): string[] =>
    exercise.steps
      .map(({ id }) => verdicts.find((verdict) => verdict.id === id))
      .map((verdict) => (verdict ? markOf(host, verdict) : ""));
  const rows = submissions.map((entry) => [
    shown(entry.takenAt),
    entry.replaced ? `(${entry.cause})` : entry.cause,
    entry.snapshot ?? "-",
    entry.version?.slice(0, VERSION_DIGITS) ?? "-",
    ...marks(entry),
    String(entry.points),
  ]);
  const header = [
    "WORK OF",
    "CAUSE",
    "SNAPSHOT",
    "VERSION",
    ...exercise.steps.map(({ number }) => String(number)),
    "POINTS",
  ];
  const heading = zone ? `${attempt.name}, with times in ${zone}:\n` : "";
  const replaced = submissions.some((entry) => entry.replaced) ? "   (cause): replaced by a regrade" : "";
  host.terminal.out(`${heading}${table([header, ...rows])}\n${LEGEND}   blank: not graded that time${replaced}\n`);
  if (decisions) host.terminal.out(`\n${decisions}Points now: ${points}\n`);
}
