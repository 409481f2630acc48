import { z } from "zod";
import { checkSchema } from "../checks/kinds.js";

const work = z.union([z.string(), z.strictObject({ path: z.string(), mentions: z.string() })]);

const stepSchema = z.strictObject({
  title: z.string().min(1),
  work: z.array(work).min(1).describe("The step counts as begun once one of these differs from the scaffold."),
  solve: z.array(z.string()).default([]).describe("Commands that finish the step once solution/N/ is in place."),
  checks: z.array(checkSchema).min(1).describe("Run in order, up to the first that fails."),
});

export const exerciseSchema = z.strictObject({
  format: z.literal(1, "this version of lab reads `format: 1`"),
  name: z.string().regex(/^[a-z][a-z0-9-]{0,30}$/, "use lower-case letters, digits and -, starting with a letter"),
  title: z.string().min(1),
  packages: z
    .array(z.string().regex(/^[a-z0-9][a-z0-9+.-]+$/, "write one Debian package name for each item"))
    .default([])
    .describe("Debian packages to add to the pod."),
  steps: z.array(stepSchema).min(1).max(50),
});

export type Step = z.infer<typeof stepSchema> & { number: number };
