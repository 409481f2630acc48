import { type HistoryEntry, historyOf } from "../../app/history.js";
import { table } from "../../terminal/table.js";
import { localTime, printJson } from "../../terminal/terminal.js";
import { openClass } from "../class-output.js";
import { LEGEND, markOf } from "../marks.js";
import type { ListOptions } from "../options.js";
import { hostTerminal } from "../terminal.js";

const VERSION_DIGITS = 8;

export async function run(name: string, { format }: ListOptions): Promise<void> {
  const classroom = openClass();
  const learner = classroom.learner(classroom.named(name).id);
  const { exercise } = learner;
  const submissions = historyOf(learner);
  const points = submissions.at(-1)?.points ?? 0;
  if (format === "json")
    return printJson(hostTerminal, { learner: learner.id, exercise: exercise.name, points, submissions });
  if (submissions.length === 0) return hostTerminal.out(`${learner.id} has not been graded yet.\n`);
  const marks = ({ verdicts }: HistoryEntry): string[] =>
    exercise.steps
      .map(({ id }) => verdicts.find((verdict) => verdict.id === id))
      .map((verdict) => (verdict ? markOf(verdict) : ""));
  const rows = submissions.map((entry) => [
    localTime(entry.takenAt),
    entry.cause,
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
  hostTerminal.out(`${table([header, ...rows])}\n${LEGEND}   blank: not graded that time\n`);
}
