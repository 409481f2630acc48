import { z } from "zod";
import { checkSchema } from "../kinds/registry.js";

const work = z.union([z.string(), z.strictObject({ path: z.string(), mentions: z.string() })]);

const stepSchema = z.strictObject({
  id: z
    .union([z.string().regex(/^[a-z0-9][a-z0-9-]{0,39}$/, "use lower-case letters, digits and -"), z.int().positive()])
    .optional()
    .describe("What results know this step by, wherever it is moved. Default: its number."),
  title: z.string().min(1),
  work: z.array(work).min(1).describe("The step counts as begun once one of these differs from the scaffold."),
  solve: z.array(z.string()).default([]).describe("Commands that finish the step once solution/N/ is in place."),
  checks: z.array(checkSchema).min(1).describe("Run in order, up to the first that fails."),
});

export const stepId = ({ id }: { id?: string | number }, index: number): string => String(id ?? index + 1);

export const exerciseSchema = z.strictObject({
  format: z.literal(1, "this version of lab reads `format: 1`"),
  name: z.string().regex(/^[a-z][a-z0-9-]{0,30}$/, "use lower-case letters, digits and -, starting with a letter"),
  title: z.string().min(1),
  packages: z
    .array(z.string().regex(/^[a-z0-9][a-z0-9+.-]+$/, "write one Debian package name for each item"))
    .default([])
    .describe("Debian packages to add to the pod."),
  steps: z
    .array(stepSchema)
    .min(1)
    .max(50)
    .superRefine((steps, context) => {
      const ids = steps.map(stepId);
      const again = ids.findIndex((id, index) => ids.indexOf(id) < index);
      if (again < 0) return;
      const first = ids.indexOf(ids[again] as string);
      const message = `give steps ${first + 1} and ${again + 1} different ids; a step without \`id\` has its number for one`;
      context.addIssue({ code: "custom", message, path: [steps[again]?.id === undefined ? first : again, "id"] });
    }),
});

export type Step = Omit<z.infer<typeof stepSchema>, "id"> & { id: string; number: number };
