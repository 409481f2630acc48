import { oneLine } from "../../../common/text.js";
import { wrapped } from "../../../grader/report/text.js";
import { csv } from "../../course/export/grades.js";
import { readLog } from "../../people/audit.js";
import { shownTime } from "../../scoring/times.js";
import type { LogEntry, LoggedFailure } from "../../store/audit-log.js";
import { localTime, printJson } from "../../terminal/terminal.js";
import { describeChoice, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions } from "../options.js";

const describeFailure = ({ learners, message }: LoggedFailure): string =>
  `Failed${learners.length > 0 ? ` for ${learners.join(", ")}` : ""}: ${message}`;

function asCsv(entries: LogEntry[]): string {
  const rows = entries.map(
    ({ at, actor, action, exercise = "", learners, detail = "", reason = "", failures = [] }) => [
      ...[at, actor, action, exercise, learners.join(" "), detail, reason],
      failures.map(describeFailure).join(" "),
    ],
  );
  return csv([["at", "actor", "action", "exercise", "learners", "detail", "reason", "failures"], ...rows]);
}

function asText(
  host: Host,
  { at, actor, action, exercise, learners, detail, reason, failures = [] }: LogEntry,
  zone?: string,
): string {
  const what = [action, describeChoice(learners), exercise && `(${exercise})`].filter(Boolean).join(" ");
  const notes = [detail, reason && `Reason: ${reason}`, ...failures.map(describeFailure)].flatMap((note) =>
    note ? [wrapped(oneLine(note), host.terminal.screen.columns, "    ")] : [],
  );
  return `${[`${zone ? shownTime(at, zone) : localTime(at)}  ${oneLine(actor)}: ${oneLine(what)}`, ...notes].join("\n")}\n`;
}

export async function run(
  host: Host,
  name: string | undefined,
  { exercise, format }: ExerciseOptions & { format: "text" | "json" | "csv" },
): Promise<void> {
  const course = openClass(host);
  const entries = readLog(course, { name, exercise });
  if (format === "json") return printJson(host.terminal, { entries });
  if (format === "csv") return host.terminal.out(asCsv(entries));
  if (entries.length === 0) return host.terminal.out("The log has no such entries.\n");
  const { single, timezone } = course.settings().syllabus;
  const zone = single ? undefined : timezone;
  host.terminal.out(
    `${zone ? `Times are in ${zone}.\n` : ""}${entries.map((entry) => asText(host, entry, zone)).join("")}`,
  );
}
