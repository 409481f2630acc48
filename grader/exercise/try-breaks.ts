import { isUtf8 } from "node:buffer";
import { oneLine, shorten } from "../../common/text.js";
import { digestOf, type Entry, type Workspace } from "../../common/workspace/workspace.js";
import { type Exercise, solutionOf } from "./exercise.js";
import type { Step } from "./schema.js";
import { solutionOver } from "./solve.js";
import type { Trials } from "./trials.js";

// Small, mechanical mistakes in a step's solution. One that still passes is harmless, or shows a gap in the checks.
interface Break {
  step: number;
  /** Absent for one of the step's `solve` commands. */
  file?: string;
  line?: number;
  change: string;
}

type Attempt = Break & ({ file: string; text: string } | { solve: string[] });

const SAYS_NOTHING = /^\s*(#|\/\/|;|---$|$)/;
const OPPOSITES: Record<string, string> = {
  true: "false",
  false: "true",
  True: "False",
  False: "True",
  yes: "no",
  no: "yes",
};
const MAX_QUOTED_LENGTH = 70;

const quoted = (text: string): string => `\`${shorten(oneLine(text), MAX_QUOTED_LENGTH)}\``;

/** With its first number, or else truth value, or else quoted word, changed. */
function withOtherConstant(line: string): string | undefined {
  return [
    line.replace(/(?<![\w.$-])\d+(?![\w.])/, (digits) => String(Number(digits) + 1).padStart(digits.length, "0")),
    line.replace(/\b([Tt]rue|[Ff]alse)\b|(?<=: )(yes|no)$/, (word) => OPPOSITES[word] ?? word),
    line.replace(/(?<![\w"'])(["'])([\w./-]+)\1/, "$1$2x$1"),
  ].find((changed) => changed !== line);
}

const textOf = (entry?: Entry): string => (entry?.type === "file" && isUtf8(entry.data) ? String(entry.data) : "");

/** Lines that the file had before the step are not the step's to check. */
function lineBreaks(step: number, file: string, text: string, before: string): Attempt[] {
  const [lines, earlier] = [text.split("\n"), new Set(before.split("\n"))];
  return lines.flatMap((line, index) => {
    if (SAYS_NOTHING.test(line) || earlier.has(line)) return [];
    const attempt = (change: string, ...instead: string[]): Attempt => {
      return { step, file, line: index + 1, change, text: lines.toSpliced(index, 1, ...instead).join("\n") };
    };
    const other = withOtherConstant(line);
    return [attempt(`dropped ${quoted(line)}`), ...(other ? [attempt(`changed to ${quoted(other)}`, other)] : [])];
  });
}

function evenly<Item>(items: Item[], count: number): Item[] {
  const length = Math.min(items.length, Math.max(count, 0));
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)] as Item);
}

/** At most `count`: whole files and commands first, and then lines from all over. `stages` are as from `solveSteps`. */
function breaksOf(exercise: Exercise, step: Step, stages: Workspace[], count: number): Attempt[] {
  const { number, solve } = step;
  const [before, after] = [stages[number - 1], stages[number]] as [Workspace, Workspace];
  const written = solutionOf(exercise, step);
  const files = [...after.keys()]
    .filter((path) => textOf(after.get(path)) && textOf(after.get(path)) !== textOf(before.get(path)))
    .sort();
  const coarse: Attempt[] = [
    ...files.map((file) => ({ step: number, file, change: "emptied", text: "" })),
    ...solve.map((command, index) => ({
      step: number,
      change: `dropped ${quoted(command)}`,
      solve: solve.toSpliced(index, 1),
    })),
  ];
  const fine = files
    .filter((file) => written.has(file))
    .flatMap((file) => lineBreaks(number, file, textOf(after.get(file)), textOf(before.get(file))));
  return [...evenly(coarse, count), ...evenly(fine, count - coarse.length)];
}

export interface BreaksTried {
  tried: number;
  unnoticed: Break[];
}

const withText = (workspace: Workspace, file: string, text: string): Workspace =>
  new Map(workspace).set(file, { ...(workspace.get(file) as Entry), data: Buffer.from(text) });

/** Undefined if it changes nothing in the workspace, as a command that only acts on machines does not. */
async function isNoticed(trials: Trials, stages: Workspace[], attempt: Attempt): Promise<boolean | undefined> {
  const { exercise } = trials;
  const step = exercise.steps[attempt.step - 1] as Step;
  const [before, solved] = [stages[step.number - 1], stages[step.number]] as [Workspace, Workspace];
  const last = stages.at(-1) as Workspace;
  const fails = async (workspace: Workspace, steps: Step[]): Promise<boolean> =>
    (await trials.grade(workspace, { steps })).passed < steps.length;
  if ("solve" in attempt) {
    const written = new Map([...before, ...solutionOver(before, exercise, step)]);
    const broken = await trials.build(written, { file: "", edit: [], remove: [], given: {}, run: attempt.solve });
    return digestOf(broken) === digestOf(solved) ? undefined : fails(broken, [step]);
  }
  const { file, text } = attempt;
  if (await fails(withText(solved, file, text), [step])) return true;
  const lasts = last.get(file)?.data.equals((solved.get(file) as Entry).data);
  return Boolean(lasts) && fails(withText(last, file, text), exercise.steps.slice(step.number));
}

/** `count` is for each step. */
export async function tryBreaks(
  trials: Trials,
  stages: Workspace[],
  count: number,
  onProgress?: (done: number, total: number) => void,
): Promise<BreaksTried> {
  const attempts = trials.exercise.steps.flatMap((step) => breaksOf(trials.exercise, step, stages, count));
  const outcomes = new Map<Attempt, boolean | undefined>();
  await trials.run(
    attempts.map((attempt) => async () => {
      outcomes.set(attempt, await isNoticed(trials, stages, attempt));
      onProgress?.(outcomes.size, attempts.length);
    }),
  );
  return {
    tried: attempts.filter((attempt) => outcomes.get(attempt) !== undefined).length,
    unnoticed: attempts
      .filter((attempt) => outcomes.get(attempt) === false)
      .map(({ step, file, line, change }) => ({ step, file, line, change })),
  };
}
