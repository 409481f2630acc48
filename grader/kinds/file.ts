import { z } from "zod";
import { fileKey } from "./blame.js";
import { type Assertion, advice, checkFields, defineKind, Mistake, sentences } from "./check.js";
import { expectationFields } from "./expectation.js";
import { fileFault } from "./file-expectation.js";

const fileCheck = z
  .strictObject({ kind: z.literal("file"), ...checkFields, path: z.string(), ...expectationFields, advice })
  .describe("A file that the learner saved.");

function assertions(check: z.infer<typeof fileCheck>): Assertion[] {
  return [
    {
      title: `${check.path} is right`,
      async verify(context) {
        const fault = await fileFault(check, context.saved(check.path));
        if (!fault) return;
        const message = sentences(`${check.path} ${fault.problem}.`, check.advice);
        throw new Mistake({ ...fault, message, file: check.path, breaks: [fileKey(check.path)] });
      },
    },
  ];
}

export const fileKind = defineKind(fileCheck, assertions);
