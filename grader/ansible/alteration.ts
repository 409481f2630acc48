import { z } from "zod";
import { type CheckContext, type Finding, Mistake, requireFinished } from "../checks/check.js";
import type { Expectation } from "../checks/expectation.js";
import { wordFor } from "../checks/placeholders.js";
import type { Run } from "../sandbox/runner.js";
import { listed, significantLines } from "../text.js";
import type { FileState } from "../workspace/workspace.js";
import { eventsOf, shortName, unloadedKey } from "./events.js";
import { runAnsible } from "./run.js";

export const followed = z
  .strictObject({
    type: z.enum(["filter", "test", "lookup", "module"]),
    name: z.string(),
    column: z.string().optional().describe("The column that must follow. Default: every line."),
    input: z.string().optional().describe("Only the result for this input counts."),
    words: z.tuple([z.string(), z.string()]).optional().describe("For a test: the two words that it chooses between."),
    argument: z.string().optional().describe("For a module: the argument that ends up in the file."),
    hosts: z.array(z.string()).optional().describe("For a module: hosts on which it must run, over SSH."),
  })
  .refine((each) => each.type !== "test" || each.words, "a test needs `words`");
export type Followed = z.infer<typeof followed>;

interface Replay {
  playbook: string;
  makes: Record<string, Expectation>;
  follows: Followed[];
}

export const isCallOf = (plugin: Followed, name: string): boolean => [name, shortName(name)].includes(plugin.name);

/** Letters only, so that it passes unharmed through `lower`, `trim` and the like. */
const tagFor = (context: CheckContext, plugin: Followed): string => wordFor(context.seed, `tag ${plugin.name}`);

function follows(
  context: CheckContext,
  plugin: Followed,
  expectation: Expectation,
  state: FileState | undefined,
): boolean {
  if (state?.type !== "file") return false;
  const rows = significantLines(state.text).map((line) => line.split(" "));
  const position = expectation.columns?.indexOf(plugin.column ?? "") ?? -1;
  const cell = (row: string[]): string => (position < 0 ? row.join(" ") : (row[position] ?? ""));
  const tag = tagFor(context, plugin);
  if (!expectation.lines) return state.text.includes(tag);
  if (rows.length !== expectation.lines.length) return false;
  return expectation.lines.every((line, index) => {
    const [usual, found] = [cell(line.split(" ")), cell(rows[index] ?? [])];
    return plugin.words
      ? found.startsWith(plugin.words[1 - plugin.words.indexOf(usual)] ?? "")
      : found.toLowerCase().includes(tag);
  });
}

function whyNot(run: Run, playbook: string, file: string, plugin: Followed): string {
  const { type, name } = plugin;
  const calls =
    type === "module" ? eventsOf(run, "module").map((call) => ({ ...call, type, input: "" })) : eventsOf(run, "call");
  const own = calls.filter((call) => call.type === type && isCallOf(plugin, call.name));
  const part = plugin.column ? `The ${plugin.column} column of ${file}` : file;
  if (own.length === 0) {
    const namesake = calls.find((call) => shortName(call.name) === shortName(name));
    if (namesake && namesake.type !== type)
      return `${playbook} uses a ${namesake.type} named ${name}, not the ${type}.${type === "test" ? ' A test follows "is".' : ""}`;
    if (namesake)
      return `${playbook} calls ${namesake.name}, which is another copy of the ${type}. Call it by its full name, ${name}.`;
    return `${playbook} never ${type === "module" ? "runs" : "calls"} the ${type} ${name}. ${part} looks right, but it has to come from that ${type}.`;
  }
  if (plugin.input !== undefined && !own.some((call) => call.input === plugin.input)) {
    return `${playbook} gives ${name} ${listed([...new Set(own.map((call) => `'${call.input}'`))].slice(0, 3))}, and the step asks for '${plugin.input}'.`;
  }
  return `${part} does not come from ${name}. The playbook calls it, but when the grader altered the result, ${plugin.column ? "the column" : "the file"} did not follow. Write what ${name} gives, not typed-in text.`;
}

function firstUnfollowed(
  context: CheckContext,
  replay: Replay,
  run: Run,
  made: Map<string, FileState>,
): Finding | undefined {
  for (const plugin of replay.follows) {
    for (const [file, expectation] of Object.entries(replay.makes)) {
      if (expectation.absent || follows(context, plugin, expectation, made.get(file))) continue;
      const message = whyNot(run, replay.playbook, file, plugin);
      return { message, file: replay.playbook, suspects: [unloadedKey(plugin.type, plugin.name)] };
    }
  }
  return undefined;
}

/** Runs the playbook with each plugin's result altered, and watches the files follow. */
export async function verifyFollows(context: CheckContext, replay: Replay): Promise<void> {
  const alter = replay.follows.map((plugin) => ({ ...plugin, tag: tagFor(context, plugin) }));
  let finding: Finding | undefined;
  // Excusing every failure also disarms `rescue`, on which a right playbook may rely.
  for (const excuse of ["all", "unrescued"]) {
    const runner = await context.fresh();
    await runner.remove(Object.keys(replay.makes));
    const run = await runAnsible(context, runner, ["ansible-playbook", replay.playbook], { alter, excuse });
    requireFinished(run, `${replay.playbook}, run with altered plugin results,`, { file: replay.playbook });
    finding = firstUnfollowed(context, replay, run, await runner.read(Object.keys(replay.makes)));
    if (!finding || eventsOf(run, "rescuable").length === 0) break;
  }
  if (finding) throw new Mistake(finding);
}
