import { z } from "zod";
import { authored, type Text, t } from "../../common/language/message.js";
import { endOf, outputOf, programFields, questionOf, requireWorkFinished, runProgram } from "./authors-program.js";
import { blameOf, placeIn, requireFiles } from "./blame.js";
import { BrokenCheck, type CheckContext, checkOf, type Finding, Mistake } from "./check.js";

const FAILED = 1;

export const schema = checkOf(
  "script",
  "The author's own program. It exits with 0 to pass, or prints the cause and exits with 1.",
  { ...programFields, title: z.string() },
);
type ScriptCheck = z.infer<typeof schema>;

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
    const { message, input, expected, actual, ...place } = findingSchema.parse(JSON.parse(output));
    // Any of these may be the author's prose.
    return {
      ...place,
      message: message && authored(message),
      input: input && authored(input),
      expected: expected && authored(expected),
      actual: actual && authored(actual),
    };
  } catch {
    return { message: authored(output) };
  }
}

export const title = (check: ScriptCheck): Text => authored(check.title);

export async function verify(context: CheckContext, check: ScriptCheck): Promise<void> {
  requireFiles(context, check);
  const run = await runProgram(context, await context.fresh(), check);
  requireWorkFinished(run, check);
  if (run.exitCode === 0) return;
  if (run.exitCode === FAILED && run.stdout.trim())
    throw new Mistake({ ...blameOf(check), ...findingIn(run.stdout.trim()) });
  // A syntax error in the work can end a script so. It is the work's fault if the solution passes.
  await context.ofSolution(questionOf(context, check), async (solved) => {
    if ((await runProgram(context, solved, check)).exitCode === 0) return { passes: true };
    throw new BrokenCheck(
      t('The exercise\'s own check "{title}" broke, with exit code {code}: {output}', {
        title: authored(check.title),
        code: run.exitCode,
        output: endOf(run),
      }),
      t("Tell the exercise's author. A script exits with 0 to pass, or prints the cause and exits with 1."),
    );
  });
  const output = outputOf(run);
  const message = t("The check could not run your work to the end: it exits with {code}.", {
    code: run.exitCode,
  });
  throw new Mistake({ ...blameOf(check), ...placeIn(context, check, output), message, output });
}
