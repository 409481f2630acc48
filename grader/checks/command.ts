import { z } from "zod";
import type { Run } from "../sandbox/runner.js";
import { significantLines } from "../text.js";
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
import { expectationSchema, textFault } from "./expectation.js";
import { environment, outcomeFields, playScene, setUpFields } from "./scene.js";

const commandRun = z.strictObject({
  ...setUpFields,
  run: z.string().describe("A Bash command, run in the workspace."),
  env: environment,
  exit: z.union([z.int(), z.enum(["nonzero", "any"])]).default(0),
  stdout: expectationSchema.optional(),
  stderr: expectationSchema.optional(),
  ...outcomeFields,
  advice,
});

export const commandCheck = z
  .strictObject({
    kind: z.literal("command"),
    ...checkFields,
    title: z.string(),
    ...blameFields,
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

function outputFault(due: CommandRun, run: Run): Finding | undefined {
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
          const left = fault && {
            message: `After the command, ${fault.file} ${fault.problem}.`,
            expected: fault.expected,
            actual: fault.actual,
          };
          const wrong = exitFault(context, due, run) ?? outputFault(due, run) ?? left;
          if (wrong) throw new Mistake({ ...blame, ...wrong, message: sentences(wrong.message, due.advice) });
        }
      },
    },
  ];
}
