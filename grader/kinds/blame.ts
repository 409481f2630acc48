import { z } from "zod";
import { type CheckContext, type Finding, Mistake } from "./check.js";
import { whyUnreadable } from "./file-expectation.js";

export const blameFields = {
  tests: z
    .array(z.string())
    .default([])
    .describe("The learner's files under test. They must exist, and a failure points to the first."),
  uses: z
    .array(z.string())
    .default([])
    .describe("Files of earlier steps. If one failed there, a failure here waits for that step."),
};
type Blame = z.infer<z.ZodObject<typeof blameFields>>;

/** How findings name a file that is broken or suspected. */
export const fileKey = (path: string): string => `file:${path}`;

export function blameOf({ tests, uses }: Blame): Partial<Finding> {
  return { file: tests[0], breaks: tests.map(fileKey), suspects: uses.map(fileKey) };
}

export function requireFiles(context: CheckContext, { tests }: Blame): void {
  for (const file of tests) {
    const problem = whyUnreadable(context.saved(file));
    if (problem)
      throw new Mistake({
        file,
        message: `${file} ${problem}.`,
        breaks: [fileKey(file)],
        suspects: [fileKey(file)],
      });
  }
}
