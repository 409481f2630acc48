import { z } from "zod";
import { blameFields } from "../blame.js";
import { advice, checkOf, type MachineMention } from "../check.js";
import { expectationSchema } from "../expectation.js";
import { factSchema, machinesInFacts } from "../facts/schema.js";
import { causesField, exitField } from "../outcome.js";
import { environment, setUpFields } from "../test-files.js";

const names = z.array(z.string());

const playbookRun = z.strictObject({
  ...setUpFields,
  drift: z.record(z.string(), z.string()).default({}).describe("By machine: Bash to run there first, as root."),
  situation: z
    .string()
    .optional()
    .describe("What `remove`, `given` and `drift` did, in a plain sentence. It is shown if the run fails."),
  vars: z.record(z.string(), z.unknown()).default({}).describe("Extra variables."),
  limit: names.default([]).describe("Hosts or groups for --limit."),
  inventory: z.string().optional().describe("Another inventory than the learner's own."),
  args: z
    .array(z.union([z.string(), z.number()]))
    .default([])
    .describe("Further arguments of ansible-playbook."),
  env: environment,
  exit: exitField,
  reboot: names.default([]).describe("These machines are rebooted before the facts are read."),
  facts: z.array(factSchema).default([]).describe("What must hold on the machines afterwards."),
  handlers: names.optional().describe("Handlers must run on exactly these machines."),
  withoutHandlers: z
    .boolean()
    .default(false)
    .describe("Handlers are skipped in this run, and no service may be restarted or reloaded without them."),
  changes: names.optional().describe("Exactly these machines must change, as Ansible reports and in fact."),
  idempotent: z.boolean().default(false).describe("The same run again must change nothing, as reported and in fact."),
  output: expectationSchema.optional().describe("What Ansible must have printed."),
  advice,
});
export type PlaybookRun = z.infer<typeof playbookRun>;

export const playbookCheck = checkOf(
  "playbook",
  "A playbook, and the state in which it leaves the exercise's machines.",
  {
    playbook: z.string(),
    ...blameFields,
    causes: causesField,
    runs: z.array(playbookRun).min(1).describe("Run in order, on the same machines, which are new for each check."),
  },
);
export type PlaybookCheck = z.infer<typeof playbookCheck>;

export function machinesIn({ runs }: PlaybookCheck): MachineMention[] {
  return runs.flatMap(({ drift, reboot, facts, handlers = [], changes = [] }, run) => {
    const inList = (list: string[], ...path: MachineMention["path"]): MachineMention[] =>
      list.map((name, index) => ({ name, path: ["runs", run, ...path, index] }));
    return [
      ...Object.keys(drift).map((name) => ({ name, path: ["runs", run, "drift", name] })),
      ...machinesInFacts(facts, "runs", run, "facts"),
      ...inList(reboot, "reboot"),
      ...inList(handlers, "handlers"),
      ...inList(changes, "changes"),
    ];
  });
}
