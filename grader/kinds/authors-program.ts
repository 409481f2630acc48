// What `script` and `suite` share: running a program of the author's, from checks/, on the work or on the solution.

import { z } from "zod";
import { type Text, t } from "../../common/language/message.js";
import { oneLine } from "../../common/text.js";
import { within } from "../../common/workspace/archive.js";
import type { Remote, Run } from "../sandbox/remote.js";
import { blameFields, blameOf } from "./blame.js";
import { type CheckContext, requireFinished, YOUR_CODE } from "./check.js";
import { environment, setUp, setUpFields } from "./test-files.js";

const CHECKS_FOLDER = "checks";
const SANDBOX_FOLDER = "/run/lab-checks";
const MAX_QUOTED_LENGTH = 400;

export const programFields = {
  ...blameFields,
  ...setUpFields,
  run: z.string().describe(`A Bash command, run in the workspace. $CHECKS is the exercise's ${CHECKS_FOLDER}/ folder.`),
  env: environment,
};
export type Program = z.infer<z.ZodObject<typeof programFields>>;

/** Resolves to the variable that names the folder. */
export async function provideChecks(context: CheckContext, place: Remote): Promise<{ CHECKS: string }> {
  const files = [...within(context.content, CHECKS_FOLDER)];
  await place.write(new Map(files.map(([path, entry]) => [`${SANDBOX_FOLDER}/${path}`, entry])));
  return { CHECKS: SANDBOX_FOLDER };
}

export async function runProgram(
  context: CheckContext,
  runner: Remote,
  program: Program,
  env: Record<string, string> = {},
): Promise<Run> {
  const checks = await provideChecks(context, runner);
  await setUp(runner, program);
  // With LAB_IMPORT_LAST, no file of the learner's takes the place of an installed Python module such as pytest.
  const own = { ...checks, LAB_SEED: context.seed, LAB_IMPORT_LAST: context.root };
  return runner.shell(program.run, { ...program.env, ...own, ...env });
}

export function requireWorkFinished(run: Run, program: Program): void {
  requireFinished(run, program.tests[0] ?? YOUR_CODE, blameOf(program));
}

/** All that the program's run on the solution can depend on. The seed changes with the work, so it counts only if it is used. */
export function questionOf(context: CheckContext, program: Program): unknown {
  const texts = [
    JSON.stringify(program),
    ...[...within(context.content, CHECKS_FOLDER).values()].map(({ data }) => data),
  ];
  return [program, texts.some((text) => text.includes("LAB_SEED")) && context.seed];
}

export const outputOf = ({ stdout, stderr }: Run): string =>
  [stdout, stderr]
    .filter((text) => text.trim())
    .map((text) => text.trimEnd())
    .join("\n");

/** For an error message. */
export const endOf = (run: Run): Text => oneLine(outputOf(run)).slice(-MAX_QUOTED_LENGTH) || t("no message");
