import { z } from "zod";
import { significantLines } from "../../common/text.js";
import type { Run, Runner } from "../sandbox/runner.js";
import { blameFields, blameOf, requireFiles } from "./blame.js";
import {
  advice,
  type CheckContext,
  type Claim,
  checkFields,
  type Finding,
  Mistake,
  requireFinished,
  sentences,
} from "./check.js";
import { regularExpression } from "./data.js";
import { expectationSchema, type Fault, firstFault, textFault } from "./expectation.js";
import { environment, outcomeFields, playScene, setUpFields } from "./test-files.js";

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

const commandRun = z.strictObject({
  ...setUpFields,
  run: z.string().describe("A Bash command, run in the workspace."),
  env: environment,
  exit: z.union([z.int(), z.enum(["nonzero", "any"])]).default(0),
  ...aspect.shape,
  ...outcomeFields,
  also: z.array(aspect).default([]).describe("Further expectations of the same run, each with its own advice."),
});

export const commandCheck = z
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

/** The deepest line of the learner's own that a Python traceback or a shell error names. */
function placeIn(context: CheckContext, output: string): Partial<Finding> {
  const places = [...output.matchAll(/File "([^"\n]+)", line (\d+)|^([^\s:]+): line (\d+):/gm)].map((match) => ({
    file: (match[1] ?? match[3] ?? "").replace(`${context.root}/`, "").replace(/^\.\//, ""),
    line: Number(match[2] ?? match[4]),
  }));
  return places.findLast(({ file }) => context.workspace.has(file)) ?? {};
}

function exitFault(context: CheckContext, due: CommandRun, run: Run): Finding | undefined {
  if (due.exit === "any" || (due.exit === "nonzero" ? run.exitCode !== 0 : run.exitCode === due.exit)) return undefined;
  const output = `${run.stdout}\n${run.stderr}`;
  const message = `The command exits with ${run.exitCode}, and should exit with ${due.exit === "nonzero" ? "another code" : due.exit}.`;
  return {
    message,
    ...placeIn(context, output),
    actual: significantLines(output).filter(Boolean).slice(-SHOWN_LINES).join("\n") || undefined,
  };
}

function outputFault(due: Aspect, run: Run): Finding | undefined {
  for (const [stream, name] of [
    ["stdout", "output"],
    ["stderr", "error output"],
  ] as const) {
    const fault = due[stream] && textFault(due[stream], run[stream]);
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
  for (const due of aspects) {
    const wrong = outputFault(due, run) ?? leftFault(firstFault(due.leaves, (path) => left.get(path)));
    if (wrong) return { ...wrong, advice: due.advice };
  }
  return undefined;
}

export function commandClaims(check: z.infer<typeof commandCheck>): Claim[] {
  return [
    {
      title: check.title,
      async verify(context) {
        requireFiles(context, check);
        const runner = await context.fresh();
        for (const due of check.runs) {
          const variables = Object.entries(due.env).map(([name, value]) => `${name}=${value} `);
          const blame = { ...blameOf(check), input: `${variables.join("")}${due.run.trim()}` };
          const { result: run, fault } = await playScene(runner, due, () => runner.shell(due.run, due.env));
          requireFinished(run, "The command", blame);
          const first = exitFault(context, due, run) ?? outputFault(due, run) ?? leftFault(fault);
          const wrong = first ? { ...first, advice: due.advice } : await furtherFault(runner, due.also, run);
          if (!wrong) continue;
          const known = check.causes.find(({ shows }) => new RegExp(shows, "m").test(`${run.stdout}\n${run.stderr}`));
          throw new Mistake({ ...blame, ...wrong, message: sentences(wrong.message, (known ?? wrong).advice) });
        }
      },
    },
  ];
}
