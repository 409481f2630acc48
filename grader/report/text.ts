import picocolors from "picocolors";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { listed } from "../../common/text.js";
import { detailsOf } from "./details.js";
import { failureOf, type Report, type StepReport } from "./report.js";

export interface Screen {
  columns: number;
  colour: boolean;
}

type GradesOn = "command" | "save";
type Colours = ReturnType<typeof picocolors.createColors>;

export function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(width - stringWidth(text), 0));
}

export function wrapped(text: string, columns: number, first = "", rest = " ".repeat(stringWidth(first))): string {
  const lines = wrapAnsi(text, Math.max(columns - stringWidth(first), 20), { hard: true }).split("\n");
  return lines.map((line, index) => `${index ? rest : first}${line}`).join("\n");
}

function remarkOn(step: StepReport): string {
  if (step.blockedBy) return `waits for step ${step.blockedBy}`;
  if (step.status === "fail") return failureOf(step)?.file ?? "";
  return step.given ? "given, not earned" : "";
}

export function stepLines(steps: StepReport[], { colour }: Screen): string[] {
  const { green, red, dim } = picocolors.createColors(colour);
  const marks = { pass: green("✓ pass"), fail: red("✗ FAIL"), todo: dim("· todo") };
  const width = Math.max(...steps.map(({ title }) => stringWidth(title)));
  return steps.map((step) => {
    const remark = remarkOn(step).replaceAll("\n", " ");
    return `  ${marks[step.status]} ${String(step.number).padStart(2)}  ${remark ? `${padded(step.title, width)}  ${dim(remark)}` : step.title}`;
  });
}

function failureLines(step: StepReport, columns: number, colours: Colours): string[] {
  const failure = failureOf(step);
  if (!failure) return [];
  const tones = { expected: colours.green, actual: colours.red, none: String };
  return [
    "",
    colours.bold(`Step ${step.number}: ${step.title}`),
    wrapped(failure.message ?? "", columns, "  "),
    ...detailsOf(failure).map(
      ({ label, text, tone }) => `    ${colours.dim(label.padEnd(10))}${tones[tone ?? "none"](text)}`,
    ),
  ];
}

function nextAction({ steps }: Report, first: StepReport | undefined, complete: boolean, gradesOn: GradesOn): string {
  if (first && gradesOn === "save") return "Next: fix this and save. `lab hint` helps.";
  if (first) {
    const others = steps
      .filter((step) => step !== first && step.status === "fail" && !step.blockedBy)
      .map(({ number }) => number);
    const rest =
      others.length > 0
        ? ` \`lab grade ${others[0]}\` explains step ${others[0]}${others.length > 1 ? `; likewise ${listed(others.slice(1))}` : ""}.`
        : "";
    return `Next: fix this, then run \`lab grade ${first.number}\`. Stuck? Try \`lab hint ${first.number}\`.${rest}`;
  }
  const todo = steps.find(({ status }) => status === "todo");
  if (todo) return `Next: read step ${todo.number} with \`lab show ${todo.number}\`.`;
  if (complete) return "Every step passes. Well done.";
  return gradesOn === "save" ? "That passes." : "Next: `lab steps` shows what is left.";
}

/** `stepCount` is the exercise's, which tells a finished exercise from a passed selection. */
export function formatText(report: Report, screen: Screen, stepCount: number, gradesOn: GradesOn = "command"): string {
  const colours = picocolors.createColors(screen.colour);
  const columns = Math.min(screen.columns, 100);
  const given = report.steps.filter((step) => step.given && step.status === "pass").length;
  const first = report.steps.find((step) => step.status === "fail" && !step.blockedBy);
  const notes = new Set(report.steps.flatMap((step) => step.notes));
  const lines = [
    colours.bold(`${report.exercise}: ${report.passed}/${report.total} passed${given ? ` (${given} given)` : ""}`),
    ...stepLines(report.steps, screen),
    ...(first ? failureLines(first, columns, colours) : []),
    "",
    ...[...notes].map((note) => wrapped(note, columns, "Note: ")),
    wrapped(nextAction(report, first, report.total === stepCount, gradesOn), columns),
  ];
  return `${lines.join("\n")}\n`;
}
