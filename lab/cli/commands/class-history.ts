import { oneLine } from "../../../common/text.js";
import { podNamed } from "../../app/class/pod-names.js";
import { describeAdjustment } from "../../app/course/decisions.js";
import { typedTime } from "../../app/course/times.js";
import { type HistoryEntry, historyOf } from "../../app/history.js";
import { standingOf } from "../../app/standing.js";
import { table } from "../../terminal/table.js";
import { localTime, printJson } from "../../terminal/terminal.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import { LEGEND, markOf } from "../marks.js";
import type { ExerciseOptions, ListOptions } from "../options.js";

const VERSION_DIGITS = 8;

export async function run(
  host: Host,
  name: string,
  { format, exercise: asked }: ListOptions & ExerciseOptions,
): Promise<void> {
  const classroom = openClass(host);
  const learner = podNamed(classroom, asked === undefined ? name : `${name}+${asked}`, "staff");
  const { exercise } = learner;
  const submissions = historyOf(learner);
  const { points } = standingOf(learner);
  const { adjustments } = learner;
  if (format === "json")
    return printJson(host.terminal, { learner: learner.id, exercise: exercise.name, points, submissions, adjustments });
  const zone = learner.assignment?.course?.timezone;
  const shown = (time: string): string => (zone ? typedTime(time, zone) : localTime(time));
  const decisions = adjustments
    .map((each) => `${shown(each.at)}  ${oneLine(describeAdjustment(each, shown))}\n`)
    .join("");
  if (submissions.length === 0) return host.terminal.out(`${learner.name} has not been graded yet.\n${decisions}`);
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
  const heading = zone ? `${learner.name}, with times in ${zone}:\n` : "";
  const replaced = submissions.some((entry) => entry.replaced) ? "   (cause): replaced by a regrade" : "";
  host.terminal.out(`${heading}${table([header, ...rows])}\n${LEGEND}   blank: not graded that time${replaced}\n`);
  if (decisions) host.terminal.out(`\n${decisions}Points now: ${points}\n`);
}
