import { z } from "zod";
import { SystemError } from "../../common/errors.js";
import { oneLine } from "../../common/text.js";
import { within } from "../../common/workspace/archive.js";
import { blameFields, blameOf, requireFiles } from "./blame.js";
import { type Assertion, checkFields, defineKind, type Finding, Mistake, requireFinished } from "./check.js";
import { environment, setUp, setUpFields } from "./test-files.js";

export const SCRIPT_FOLDER = "checks";
const SANDBOX_FOLDER = "/run/lab-checks";
const FAILED = 1;

const scriptCheck = z
  .strictObject({
    kind: z.literal("script"),
    ...checkFields,
    title: z.string(),
    ...blameFields,
    ...setUpFields,
    run: z
      .string()
      .describe(`A Bash command, run in the workspace. $CHECKS is the exercise's ${SCRIPT_FOLDER}/ folder.`),
    env: environment,
  })
  .describe("The author's own program. It exits with 0 to pass, or prints the cause and exits with 1.");

const findingSchema = z.object({
  message: z.string(),
  file: z.string().optional(),
  line: z.int().optional(),
  input: z.string().optional(),
  expected: z.string().optional(),
  actual: z.string().optional(),
});

function findingIn(output: string): Finding {
  try {
    return findingSchema.parse(JSON.parse(output));
  } catch {
    return { message: output };
  }
}

function assertions(check: z.infer<typeof scriptCheck>): Assertion[] {
  return [
    {
      title: check.title,
      async verify(context) {
        requireFiles(context, check);
        const runner = await context.fresh();
        const scripts = [...within(context.content, SCRIPT_FOLDER)];
        await runner.write(new Map(scripts.map(([path, entry]) => [`${SANDBOX_FOLDER}/${path}`, entry])));
        await setUp(runner, check);
        const run = await runner.shell(check.run, { ...check.env, CHECKS: SANDBOX_FOLDER, LAB_SEED: context.seed });
        requireFinished(run, check.tests[0] ?? "Your code", blameOf(check));
        if (run.exitCode === 0) return;
        if (run.exitCode === FAILED && run.stdout.trim())
          throw new Mistake({ ...blameOf(check), ...findingIn(run.stdout.trim()) });
        throw new SystemError(
          `The exercise's own check "${check.title}" broke, with exit code ${run.exitCode}: ${oneLine(run.stderr).slice(-300) || "no message"}`,
          "Tell the exercise's author. A script exits with 0 to pass, or prints the cause and exits with 1.",
        );
      },
    },
  ];
}

export const scriptKind = defineKind(scriptCheck, assertions);
