import { Document, visit } from "yaml";
import { z } from "zod";
import { fileKey } from "../checks/blame.js";
import {
  advice,
  type CheckContext,
  type Claim,
  checkFields,
  type Finding,
  Mistake,
  requireFinished,
  sentences,
} from "../checks/check.js";
import { dataPattern, describeFault, matchData, show } from "../checks/data.js";
import { fileFault } from "../checks/expectation.js";
import { environment, outcomeFields, playScene, setUpFields } from "../checks/scene.js";
import type { Run, Runner } from "../sandbox/runner.js";
import { fileEntry } from "../workspace/workspace.js";
import { type Event, eventsOf, pluginKey } from "./events.js";
import { printedError, reasonOf, requireReadableConfig, runAnsible } from "./run.js";

const call = z.strictObject({
  when: z.string().describe('The situation, to follow "When": "the file is new".'),
  ...setUpFields,
  args: z.record(z.string(), z.json()).default({}),
  env: environment.describe("The task's `environment`."),
  checkMode: z.boolean().default(false),
  fails: z.union([z.boolean(), z.literal("may")]).default(false),
  returns: dataPattern.default({}).describe("A pattern for the module's result."),
  ...outcomeFields,
  advice,
});

export const moduleCheck = z
  .strictObject({
    kind: z.literal("module"),
    ...checkFields,
    name: z.string(),
    path: z.string(),
    calls: z.array(call).min(1).describe("Run in order; each sees the files that the one before left."),
  })
  .describe("A module, run through Ansible on unseen arguments.");
type ModuleCheck = z.infer<typeof moduleCheck>;
type Call = z.infer<typeof call>;

// Beside the learner's playbooks, so that library/ and module_utils/ are found as they are for those.
const PLAYBOOK = ".lab-probe.yml";

async function runModule(
  context: CheckContext,
  runner: Runner,
  name: string,
  { args, checkMode, env: environment }: Call,
  env?: object,
): Promise<Run> {
  const vars = { ansible_connection: "local", ansible_python_interpreter: "/usr/bin/python3" };
  const playbook = new Document(
    [{ hosts: "localhost", gather_facts: false, vars, tasks: [{ [name]: args, environment }] }],
    {
      version: "1.1",
    },
  );
  visit(playbook, {
    Scalar(_key, node) {
      if (typeof node.value === "string" && /\{[{%#]/.test(node.value)) node.tag = "!unsafe";
    },
  });
  await runner.write(new Map([[PLAYBOOK, fileEntry(playbook.toString())]]));
  return runAnsible(
    context,
    runner,
    ["ansible-playbook", "-i", "localhost,", PLAYBOOK, ...(checkMode ? ["--check"] : [])],
    { env },
  );
}

function crash(
  context: CheckContext,
  check: ModuleCheck,
  run: Run,
  task: Event<"task"> | undefined,
): Finding | undefined {
  const printed = printedError(context, run);
  const [, reason, line] = /Unable to compile '[^']*'[.:] ?(.*) \([^()]*line (\d+)\)/.exec(printed.message) ?? [];
  if (reason) return { message: `${check.path} has a syntax error: ${reason}.`, line: Number(line) };
  if (!task) return { message: `Ansible cannot run ${check.name}. ${printed.message}` };
  if (!("module_stdout" in task.result)) return undefined;
  const output = `${task.result.module_stdout}${task.result.module_stderr}`.trim();
  const message = `${check.name} gives Ansible no result that it can read. A module must start, and end by printing one JSON object: with AnsibleModule, through exit_json() or fail_json().`;
  return { message, actual: output || "no output" };
}

/** Ansible hides a module's traceback unless asked, so the failing call is run once more. */
async function failingLine(
  context: CheckContext,
  runner: Runner,
  { name }: ModuleCheck,
  due: Call,
): Promise<number | undefined> {
  const { stdout, stderr } = await runModule(context, runner, name, due, { ANSIBLE_DISPLAY_TRACEBACK: "error" });
  const frames = [...`${stdout}${stderr}`.matchAll(/\/(\w+)\.py", line (\d+)/g)];
  return Number(frames.findLast(([, file]) => file === name)?.[2]) || undefined;
}

function resultFault(check: ModuleCheck, due: Call, task: Event<"task">): Finding | undefined {
  const told = (problem: string): string => sentences(`When ${due.when}, ${check.name} ${problem}.`, due.advice);
  if (task.status === "skipped" && due.checkMode) {
    const message = `With --check, Ansible silently skips ${check.name}, because the module does not declare supports_check_mode=True.`;
    return { message, expected: "the task runs", actual: "skipped" };
  }
  if (task.status === "skipped") return { message: told("is skipped") };
  if (due.fails !== "may" && (task.status === "failed") !== due.fails) {
    if (due.fails) return { message: told("succeeds, and should fail"), actual: show(task.result) };
    return { message: `When ${due.when}, ${check.name} fails: ${reasonOf(task)}` };
  }
  const fault = matchData(due.returns, task.result);
  if (!fault) return undefined;
  const [expected, actual] = [fault.expected, fault.actual].map((value) => `${fault.path}: ${value}`);
  return { message: told(describeFault(fault).replace(/^has/, "returns")), expected, actual };
}

export function moduleClaims(check: ModuleCheck): Claim[] {
  return [
    {
      title: `The module ${check.name} behaves as specified`,
      async verify(context) {
        const blame = { file: check.path, breaks: [pluginKey("module", check.name), fileKey(check.path)] };
        const absent = fileFault({}, context.saved(check.path));
        if (absent) throw new Mistake({ ...blame, message: `${check.path} ${absent.problem}.` });
        const runner = await context.fresh();
        for (const due of check.calls) {
          const input = `${check.name}: ${show(due.args)}${due.checkMode ? " with --check" : ""}`;
          const { result: run, fault } = await playScene(runner, due, () =>
            runModule(context, runner, check.name, due),
          );
          requireFinished(run, check.name, { ...blame, input });
          requireReadableConfig(context, run);
          const [task] = eventsOf(run, "task");
          const wrong = crash(context, check, run, task) ?? (task && resultFault(check, due, task));
          const failed = task?.status === "failed" && !due.fails;
          if (wrong)
            throw new Mistake({
              ...blame,
              input,
              ...wrong,
              line: wrong.line ?? (failed ? await failingLine(context, runner, check, due) : undefined),
            });
          if (!fault) continue;
          const message = sentences(`When ${due.when}, ${fault.file} ${fault.problem}.`, due.advice);
          throw new Mistake({ ...blame, input, message, expected: fault.expected, actual: fault.actual });
        }
      },
    },
  ];
}
