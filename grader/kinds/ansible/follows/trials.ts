import { createHash } from "node:crypto";
import type { Alteration, Change } from "../../../sandbox/requests.js";
import { wordFor } from "../../placeholders.js";
import { cellsOf } from "./rows.js";
import { type Followed, inputKey, type Replay } from "./schema.js";
import { planShifts } from "./shifts.js";

/** One way to alter a plugin's results, for one run of the playbook. */
export interface Trial {
  alteration: Alteration;
  /** What happens to the result that this row comes from. */
  changeAt(row: number): Change | undefined;
}

const NEGATION: Change = { tag: "" };

const digestOf = (key: string): string => createHash("sha256").update(key).digest("hex");

function trialOf(plugin: Followed, changeFor: (key: string) => Change | undefined): Trial {
  const { type, name, argument, results, rowInputs } = plugin;
  const keys = type === "module" ? [] : (rowInputs ?? plugin.inputs ?? []).map(inputKey);
  const byInput = keys.flatMap((key) => {
    const change = changeFor(key);
    return change ? [[digestOf(key), change] as const] : [];
  });
  const always = keys.length === 0 ? changeFor("") : undefined;
  return {
    alteration: { type, name, argument, results, always, byInput: Object.fromEntries(byInput) },
    changeAt: (row) => changeFor(inputKey(rowInputs?.[row] ?? "")),
  };
}

/** Tags are letters only, so that they pass unharmed through `lower`, `trim` and the like. */
function tagging(seed: string, plugin: Followed): Trial {
  const tagFor = (key: string): string => wordFor(seed, `tag ${plugin.name} ${plugin.rowInputs ? key : ""}`);
  return trialOf(plugin, (key) => ({ tag: String(plugin.tag ?? tagFor(key)) }));
}

function swapping(plugin: Followed, cells: string[], values: string[]): Trial[] {
  const changeBy = (shift = 0): Change | undefined =>
    shift === 0 ? undefined : plugin.type === "test" ? NEGATION : { values, shift };
  if (!plugin.rowInputs) return values.slice(1).map((_, at) => trialOf(plugin, () => changeBy(at + 1)));
  const usual = new Map(plugin.rowInputs.map((input, row) => [inputKey(input), values.indexOf(cells[row] ?? "")]));
  const keys = [...usual.keys()];
  return planShifts(
    [...usual.values()].map((at) => Math.max(at, 0)),
    values.length,
  ).map((shifts) => trialOf(plugin, (key) => changeBy(shifts[keys.indexOf(key)])));
}

/**
 * The ways to show that the artifacts follow the plugin, the cheapest first. One is enough, if all its trials hold.
 * A tag settles it in one run, but a playbook that branches on the result knows only real values.
 */
export function proofsFor(seed: string, { makes }: Replay, plugin: Followed): Trial[][] {
  const tagged = [tagging(seed, plugin)];
  if (plugin.type === "module" || plugin.altered) return [tagged];
  const cells = Object.values(makes).flatMap((expectation) => cellsOf(plugin, expectation));
  if (plugin.type === "test") return [swapping(plugin, cells, plugin.words?.map(String) ?? [])];
  const values = [...new Set([...cells, ...(plugin.values ?? []).map(String)])];
  const tabular = Object.values(makes).every(({ lines, absent }) => lines || absent);
  return tabular && values.length > 1 ? [tagged, swapping(plugin, cells, values)] : [tagged];
}
