import picocolors from "picocolors";
import { counted, oneLine, shorten } from "../../../common/text.js";
import { wrapped } from "../../../grader/report/text.js";
import { type LearnerRow, overviewOf } from "../../app/class/overview.js";
import { table } from "../../terminal/table.js";
import { printJson } from "../../terminal/terminal.js";
import { openClass } from "../class-output.js";
import { LEGEND, markOf } from "../marks.js";
import type { ListOptions } from "../options.js";
import { hostTerminal } from "../terminal.js";

const FAILURES_SHOWN = 5;
const NAMES_SHOWN = 8;

function timeOnStep({ current, since }: LearnerRow): string {
  const minutes = Math.floor((Date.now() - Date.parse(since)) / 60_000);
  return current ? `${current}, for ${minutes < 120 ? `${minutes} min` : `${Math.floor(minutes / 60)} h`}` : "done";
}

export async function run({ format }: ListOptions): Promise<void> {
  const overview = await overviewOf(openClass());
  if (format === "json") return printJson(hostTerminal, overview);
  const { columns, colour } = hostTerminal.screen;
  const { red } = picocolors.createColors(colour);
  const rows = overview.learners.map((learner) => [
    learner.id,
    shorten(oneLine(learner.name), 24),
    ...learner.steps.map(markOf),
    String(learner.points),
    timeOnStep(learner),
    `${learner.flag ? red("FLAGGED") : learner.pod}${learner.revoked ? ", revoked" : ""}`,
  ]);
  const flags = overview.learners.flatMap(({ id, flag }) =>
    flag ? [`${id} was stopped: ${flag}. Run \`lab class reset ${id} --skip-large\`.`] : [],
  );
  const failures = overview.failures.slice(0, FAILURES_SHOWN).map(({ step, message, learners }) => {
    const names = `${learners.slice(0, NAMES_SHOWN).join(", ")}${learners.length > NAMES_SHOWN ? ", …" : ""}`;
    return `  Step ${step}, ${counted(learners.length, "learner")}: ${names}\n${wrapped(oneLine(message), columns, "    ")}`;
  });
  const lines = [
    table([["ID", "NAME", ...overview.steps.map(({ number }) => String(number)), "POINTS", "ON STEP", "POD"], ...rows]),
    `${LEGEND}\nThe marks are of the present work. Points also count what earlier work earned.`,
    ...(flags.length > 0 ? ["", ...flags] : []),
    ...(failures.length > 0 ? ["", "Commonest failures:", ...failures] : []),
  ];
  hostTerminal.out(`${lines.join("\n")}\n`);
}
