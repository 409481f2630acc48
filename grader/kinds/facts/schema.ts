import { z } from "zod";
import { advice, type MachineMention } from "../check.js";
import { expectationFields, expectationSchema, textFields } from "../expectation.js";
import { exitField } from "../outcome.js";

const names = z.array(z.string());
const { absent } = expectationFields;
const common = { machines: names.min(1).describe("The fact must hold on each of these."), advice };

export const factSchema = z.union(
  [
    z.strictObject({ ...common, package: z.string(), absent: absent.describe("It must not be installed.") }),
    z.strictObject({
      ...common,
      service: z.string(),
      running: z.boolean().optional().describe("Default: true, unless `enabled` is given."),
      enabled: z.boolean().optional().describe("Whether it starts at boot."),
    }),
    z.strictObject({ ...common, file: z.string(), ...expectationFields }),
    z.strictObject({
      ...common,
      user: z.string(),
      groups: names.default([]).describe("The user must be in each of these, and may be in more."),
      shell: z.string().optional(),
      home: z.string().optional(),
      absent: absent.describe("There must be no such user."),
    }),
    z.strictObject({
      ...common,
      group: z.string(),
      members: names.default([]).describe("Each of these users must be in it, and others may be."),
      absent: absent.describe("There must be no such group."),
    }),
    z.strictObject({
      ...common,
      port: z.coerce.number().int().min(1).max(65_535),
      protocol: z.enum(["tcp", "udp"]).default("tcp"),
      program: z.string().optional().describe("The name of the process that must listen there."),
      public: z.boolean().optional().describe("Whether it listens on more than the loopback address."),
      absent: absent.describe("Nothing may listen there."),
    }),
    z.strictObject({
      ...common,
      process: z.string().describe("The name of its program or script, without the folder."),
      args: z.string().optional().describe("Only a process whose command line holds this text counts."),
      owner: z.string().optional().describe("The user that it must run as."),
      absent: absent.describe("No such process may run."),
    }),
    z.strictObject({
      ...common,
      url: z
        .string()
        .regex(/^https?:\/\/[^/]/, "start the address with http:// or https://")
        .describe("Fetched from each of the machines."),
      status: z.int().default(200),
      ...textFields,
    }),
    z.strictObject({
      ...common,
      run: z.string().describe("A Bash command, run as root."),
      exit: exitField,
      stdout: expectationSchema.optional(),
      stderr: expectationSchema.optional(),
    }),
  ],
  "give a fact `machines`, and one of `package`, `service`, `file`, `user`, `group`, `port`, `process`, `url` and `run`",
);
export type Fact = z.infer<typeof factSchema>;
export type FactOf<Key extends string> = Extract<Fact, Record<Key, unknown>>;

/** `path` is that of the list in its check. */
export const machinesInFacts = (facts: Fact[], ...path: MachineMention["path"]): MachineMention[] =>
  facts.flatMap(({ machines }, fact) =>
    machines.map((name, index) => ({ name, path: [...path, fact, "machines", index] })),
  );
