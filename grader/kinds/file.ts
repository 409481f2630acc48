import { z } from "zod";
import { fileKey } from "./blame.js";
import { advice, type Claim, checkFields, Mistake, sentences } from "./check.js";
import { expectationFields, fileFault } from "./expectation.js";

export const fileCheck = z
  .strictObject({ kind: z.literal("file"), ...checkFields, path: z.string(), ...expectationFields, advice })
  .describe("A file that the learner saved.");

export function fileClaims(check: z.infer<typeof fileCheck>): Claim[] {
  return [
    {
      title: `${check.path} is right`,
      verify(context) {
        const fault = fileFault(check, context.saved(check.path));
        if (!fault) return;
        const message = sentences(`${check.path} ${fault.problem}.`, check.advice);
        throw new Mistake({ ...fault, message, file: check.path, breaks: [fileKey(check.path)] });
      },
    },
  ];
}
