import { z } from "zod";
import { significantLines } from "../../common/text.js";
import type { Run, Runner } from "../sandbox/runner.js";
import { blameFields, blameOf, requireFiles } from "./blame.js";
import {
  type Assertion,
  advice,
  type CheckContext,
  checkFields,
  defineKind,
  type Finding,
  Mistake,
  requireFinished,
  sentences,
} from "./check.js";
import { regularExpression } from "./data.js";
import { expectationSchema, type Fault } from "./expectation.js";
import { firstFault } from "./file-expectation.js";
import { match } from "./matching/match.js";
import { environment, outcomeFields, runWithFiles, setUpFields } from "./test-files.js";

const aspect = z.strictObject({
  stdout: expectationSchema.optional(),
  stderr: expectationSchema.optional(),
  leaves: outcomeFields.leaves,
  advice,
});
type Aspect = z.infer<typeof aspect>;

const cause = z.strictObject({
  shows: regularExpression.describe("Sought in the failed run's output and error output."),
  advice: z.string(),
});
type Cause = z.infer<typeof cause>;

const commandRun = z.strictObject({
  ...setUpFields,
  run: z.string().describe("A Bash command, run in the workspace."),
  env: environment,
  exit: z.union([z.int(), z.enum(["nonzero", "any"])]).default(0),
  ...aspect.shape,
  ...outcomeFields,
  also: z.array(aspect).default([]).describe("Further expectations of the same run, each with its own advice."),
});

const commandCheck = z
  .strictObject({
    kind: z.literal("command"),
    ...checkFields,
    title: z.string(),
    ...blameFields,
    causes: z.array(cause).default([]).describe("Known symptoms. The first that a failed run shows gives the advice."),
    runs: z.array(commandRun).min(1).describe("Run in order; each sees the files that the one before left."),
  })
  .describe("Commands that run the learner's work on unseen inputs.");
type CommandRun = z.infer<typeof commandRun>;

const SHOWN_LINES = 8;
const MAX_PLACES = 100;

/** The deepest line of the learner's own that a Python traceback or a shell error names. */
function placeIn(context: CheckContext, output: string): Partial<Finding> {
  const places = [...output.matchAll(/File "([^"\n]+)", line (\d+)|^([^\s:]+): line (\d+):/gm)].map((place) => ({
    file: (place[1] ?? place[3] ?? "").replace(`${context.root}/`, "").replace(/^\.\//, ""),
    line: Number(place[2] ?? place[4]),
  }));
  return places.slice(-MAX_PLACES).findLast(({ file }) => context.saved(file).type === "file") ?? {};
}

function exitFault(context: CheckContext, command: CommandRun, run: Run): Finding | undefined {
  if (command.exit === "any" || (command.exit === "nonzero" ? run.exitCode !== 0 : run.exitCode === command.exit))
    return undefined;
  const output = `${run.stdout}\n${run.stderr}`;
  const message = `The command exits with ${run.exitCode}, and should exit with ${command.exit === "nonzero" ? "another code" : command.exit}.`;
  return {
    message,
    ...placeIn(context, output),
    actual: significantLines(output).filter(Boolean).slice(-SHOWN_LINES).join("\n") || undefined,
  };
}

async function outputFault(expected: Aspect, run: Run): Promise<Finding | undefined> {
  for (const [stream, name] of [
    ["stdout", "output"],
    ["stderr", "error output"],
  ] as const) {
    const fault = expected[stream] && (await match("textFault", expected[stream], run[stream]));
    if (fault)
      return { message: `The command's ${name} ${fault.problem}.`, expected: fault.expected, actual: fault.actual };
  }
  return undefined;
}

function leftFault(fault: (Fault & { file: string }) | undefined): Finding | undefined {
  if (!fault) return undefined;
  return {
    message: `After the command, ${fault.file} ${fault.problem}.`,
    expected: fault.expected,
    actual: fault.actual,
  };
}

type Advised = Finding & Pick<Aspect, "advice">;

async function furtherFault(runner: Runner, aspects: Aspect[], run: Run): Promise<Advised | undefined> {
  const left = await runner.read(aspects.flatMap(({ leaves }) => Object.keys(leaves)));
  for (const expected of aspects) {
    const wrong =
      (await outputFault(expected, run)) ?? leftFault(await firstFault(expected.leaves, (path) => left.get(path)));
    if (wrong) return { ...wrong, advice: expected.advice };
  }
  return undefined;
}

async function causeShown(causes: Cause[], run: Run): Promise<Cause | undefined> {
  for (const each of causes)
    if (await match("testPattern", each.shows, `${run.stdout}\n${run.stderr}`, "m")) return each;
  return undefined;
}

function assertions(check: z.infer<typeof commandCheck>): Assertion[] {
  return [
    {
      title: check.title,
      async verify(context) {
        requireFiles(context, check);
        const runner = await context.fresh();
        for (const command of check.runs) {
          const variables = Object.entries(command.env).map(([name, value]) => `${name}=${value} `);
          const blame = { ...blameOf(check), input: `${variables.join("")}${command.run.trim()}` };
          const { result: run, fault } = await runWithFiles(runner, command, () =>
            runner.shell(command.run, command.env),
          );
          requireFinished(run, "The command", blame);
          const first = exitFault(context, command, run) ?? (await outputFault(command, run)) ?? leftFault(fault);
          const wrong = first ? { ...first, advice: command.advice } : await furtherFault(runner, command.also, run);
          if (!wrong) continue;
          const known = await causeShown(check.causes, run);
          throw new Mistake({ ...blame, ...wrong, message: sentences(wrong.message, (known ?? wrong).advice) });
        }
      },
    },
  ];
}

export const commandKind = defineKind(commandCheck, assertions);
