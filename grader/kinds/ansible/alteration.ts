import { z } from "zod";
import { listed, significantLines } from "../../../common/text.js";
import type { FileState } from "../../../common/workspace/workspace.js";
import type { Run } from "../../sandbox/runner.js";
import { type CheckContext, type Finding, Mistake, requireFinished } from "../check.js";
import { type Expectation, expectationSchema, fileFault } from "../expectation.js";
import { wordFor } from "../placeholders.js";
import { type SetUp, setUp } from "../test-files.js";
import { eventsOf, shortName, unloadedKey } from "./events.js";
import { runAnsible, SET_UP } from "./run.js";

export const followed = z
  .strictObject({
    type: z.enum(["filter", "test", "lookup", "module"]),
    name: z.string(),
    column: z.string().optional().describe("The column that must follow. Default: every line."),
    inputs: z.array(z.string()).optional().describe("Only the results for these inputs count."),
    words: z.tuple([z.string(), z.string()]).optional().describe("For a test: the two words that it chooses between."),
    argument: z.string().optional().describe("For a module: the argument that ends up in the file."),
    results: z
      .array(z.string())
      .optional()
      .describe("For a module: result fields to alter. Text gets the tag, a boolean is negated, a number grows by 1."),
    tag: z.string().optional().describe("What is appended to text. Default: a word from the seed."),
    altered: z
      .record(z.string(), expectationSchema)
      .optional()
      .describe("What the artifacts must then hold. Default: the tag, in every row."),
    hosts: z.array(z.string()).optional().describe("For a module: hosts on which it must run, over SSH."),
  })
  .refine((each) => each.type !== "test" || each.words, "a test needs `words`");
export type Followed = z.infer<typeof followed>;

interface Replay extends SetUp {
  playbook: string;
  makes: Record<string, Expectation>;
  follows: Followed[];
}

export const isCallOf = (plugin: Followed, name: string): boolean => [name, shortName(name)].includes(plugin.name);

/** Letters only, so that it passes unharmed through `lower`, `trim` and the like. */
const tagFor = (context: CheckContext, plugin: Followed): string =>
  plugin.tag ?? wordFor(context.seed, `tag ${plugin.name}`);

function follows(context: CheckContext, plugin: Followed, expectation: Expectation, state: FileState): boolean {
  if (state.type !== "file") return false;
  const rows = significantLines(state.text).map((line) => line.split(" "));
  const position = expectation.columns?.indexOf(plugin.column ?? "") ?? -1;
  const cell = (row: string[]): string => (position < 0 ? row.join(" ") : (row[position] ?? ""));
  const tag = tagFor(context, plugin);
  if (!expectation.lines) return state.text.includes(tag);
  if (rows.length !== expectation.lines.length) return false;
  return expectation.lines.every((line, index) => {
    // Altered results may put the rows in another order.
    const row = rows.find(([key]) => position > 0 && key === line.split(" ")[0]) ?? rows[index] ?? [];
    const [usual, found] = [cell(line.split(" ")), cell(row)];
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
  const unused = plugin.inputs?.find(
    (due) => !own.some(({ input }) => input.trim().toLowerCase() === due.toLowerCase()),
  );
  if (unused !== undefined) {
    const given = listed([...new Set(own.map(({ input }) => `'${input}'`))].slice(0, 4));
    return `${playbook} gives ${name} ${given}, and the step asks for '${unused}'.`;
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
    for (const [file, expectation] of Object.entries(plugin.altered ?? replay.makes)) {
      const state = made.get(file) ?? { type: "missing" };
      if (
        plugin.altered
          ? !fileFault(expectation, state)
          : expectation.absent || follows(context, plugin, expectation, state)
      )
        continue;
      const message = whyNot(run, replay.playbook, file, plugin);
      return {
        message,
        file: replay.playbook,
        suspects: [unloadedKey(plugin.type, plugin.name), ...(message.includes("the step asks for") ? [SET_UP] : [])],
      };
    }
  }
  return undefined;
}

/** Runs the playbook with each plugin's result altered, and watches the files follow. */
export async function verifyFollows(context: CheckContext, replay: Replay): Promise<void> {
  const alter = replay.follows.map((plugin) => ({ ...plugin, tag: tagFor(context, plugin) }));
  let finding: Finding | undefined;
  // Excusing every failure also disarms `rescue` and `end_play`, on which a right playbook may rely.
  for (const excuse of ["all", "unrescued"]) {
    const runner = await context.fresh();
    await setUp(runner, { ...replay, remove: [...replay.remove, ...Object.keys(replay.makes)] });
    const run = await runAnsible(context, runner, ["ansible-playbook", replay.playbook], { alter, excuse });
    requireFinished(run, `${replay.playbook}, run with altered plugin results,`, { file: replay.playbook });
    finding = firstUnfollowed(context, replay, run, await runner.read(Object.keys(replay.makes)));
    if (!finding || eventsOf(run, "diverted").length === 0) break;
  }
  if (finding) throw new Mistake(finding);
}
