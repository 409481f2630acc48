import picocolors from "picocolors";
import { shellWord } from "../../../common/shell-word.js";
import { counted, oneLine, shorten } from "../../../common/text.js";
import { wrapped } from "../../../grader/report/text.js";
import { type LearnerRow, overviewOf } from "../../course/overview.js";
import { type StepFigures, stepFiguresOf } from "../../course/step-figures.js";
import { assignmentNamed } from "../../model/assignment.js";
import { signsOf } from "../../scoring/signs.js";
import { describeSpread } from "../../scoring/tries.js";
import { table } from "../../terminal/table.js";
import { printJson } from "../../terminal/terminal.js";
import { openClass } from "../class-output.js";
import { cellOf, missedDeadlineLines, noticeLines, SIGN_LEGEND, showGradebook } from "../gradebook.js";
import { showHands } from "../hands.js";
import type { Host } from "../host.js";
import { LEGEND, markOf } from "../marks.js";
import type { ExerciseOptions, ListOptions } from "../options.js";

const FAILURES_SHOWN = 5;
const NAMES_SHOWN = 8;

function timeOnStep(host: Host, { current, since, pod }: LearnerRow): string {
  if (pod === "not started") return "-";
  const minutes = Math.floor((host.clock().getTime() - Date.parse(since)) / 60_000);
  return current ? `${current}, for ${minutes < 120 ? `${minutes} min` : `${Math.floor(minutes / 60)} h`}` : "done";
}

function describeSteps(figures: StepFigures[], columns: number): string[] {
  if (figures.every(({ tried }) => tried === 0)) return [];
  const rows = figures.map(({ number, title, tried, passed, attempts }) => [
    `${number} ${shorten(oneLine(title), 40)}`,
    String(tried),
    String(passed),
    attempts ? describeSpread(attempts) : "-",
  ]);
  const causes = figures.flatMap(({ number, causes: [first] }) =>
    first
      ? [
          wrapped(
            `Step ${number}, ${counted(first.learners.length, "learner")}: ${oneLine(first.message)}`,
            columns,
            "  ",
          ),
        ]
      : [],
  );
  return [
    "",
    table([["STEP", "TRIED", "PASSED", "ATTEMPTS"], ...rows]),
    "Attempts are a learner's own grades of different work, up to the first pass:\nthe median (the fewest to the most).",
    ...(causes.length > 0 ? ["", "Each step's commonest cause of failure so far:", ...causes] : []),
  ];
}

export async function run(host: Host, { format, exercise }: ListOptions & ExerciseOptions): Promise<void> {
  const course = openClass(host);
  if (format === "text") showHands(host, course);
  if (exercise === undefined && !course.settings().syllabus.single) return showGradebook(host, course, format);
  const assignment = assignmentNamed(course, exercise);
  const overview = await overviewOf(assignment);
  const stepFigures = stepFiguresOf(assignment, course.members());
  if (format === "json") return printJson(host.terminal, { ...overview, stepFigures });
  const { columns, colour } = host.terminal.screen;
  const { red } = picocolors.createColors(colour);
  const rows = overview.learners.map((learner) => [
    learner.id,
    shorten(oneLine(learner.name), 24),
    ...learner.steps.map((step) => markOf(host, step)),
    cellOf(learner),
    timeOnStep(host, learner),
    `${learner.flag ? red("FLAGGED") : learner.pod}${learner.revoked ? ", revoked" : ""}`,
  ]);
  const flags = overview.learners.flatMap(({ id, flag }) =>
    flag
      ? [`${id} was stopped: ${flag}. Run \`lab class reset ${shellWord(id)}${assignment.option()} --skip-large\`.`]
      : [],
  );
  const failures = overview.failures.slice(0, FAILURES_SHOWN).map(({ step, message, learners }) => {
    const names = `${learners.slice(0, NAMES_SHOWN).join(", ")}${learners.length > NAMES_SHOWN ? ", …" : ""}`;
    return `  Step ${step}, ${counted(learners.length, "learner")}: ${names}\n${wrapped(oneLine(message), columns, "    ")}`;
  });
  const lines = [
    table([["ID", "NAME", ...overview.steps.map(({ number }) => String(number)), "POINTS", "ON STEP", "POD"], ...rows]),
    `${LEGEND}\nThe marks are of the present work. Points also count what earlier work earned.`,
    ...(overview.learners.some((learner) => signsOf(learner).length > 0) ? [SIGN_LEGEND] : []),
    ...(flags.length > 0 ? ["", ...flags] : []),
    ...missedDeadlineLines(assignment),
    ...noticeLines(overview.editNotices),
    ...describeSteps(stepFigures, columns),
    ...(failures.length > 0 ? ["", "Commonest failures:", ...failures] : []),
  ];
  host.terminal.out(`${lines.join("\n")}\n`);
}
