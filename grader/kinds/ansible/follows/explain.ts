import { listed, oneLine, shorten } from "../../../../common/text.js";
import type { Run } from "../../../sandbox/runner.js";
import { type Finding, sentences } from "../../check.js";
import { eventsOf, shortName, unloadedKey } from "../events.js";
import { reasonOf, SET_UP } from "../run.js";
import type { Stray } from "./rows.js";
import { type Followed, inputKey, isCallOf } from "./schema.js";

export interface Failure extends Stray {
  file: string;
  /** Set if the altered run did not write the file at all. */
  unwrittenBy?: Run;
}

const quoted = (text: string | number): string => `'${shorten(oneLine(String(text)), 80)}'`;

function callsIn(run: Run, { type }: Followed): { type: string; name: string; registered: string; inputs: string[] }[] {
  if (type !== "module") return eventsOf(run, "call");
  return eventsOf(run, "module").map(({ name }) => ({ type, name, registered: name, inputs: [] }));
}

function neverCalled(run: Run, playbook: string, part: string, plugin: Followed): string {
  const { type, name } = plugin;
  const namesake = callsIn(run, plugin).find((call) => shortName(call.name) === shortName(name));
  if (namesake && namesake.type !== type)
    return `${playbook} uses a ${namesake.type} named ${name}, not the ${type}.${type === "test" ? ' A test follows "is".' : ""}`;
  if (namesake)
    return `${playbook} calls ${namesake.name}, which is another copy of the ${type}. Call it by its full name, ${name}.`;
  return `${playbook} never ${type === "module" ? "runs" : "calls"} the ${type} ${name}. ${part} looks right, but it has to come from that ${type}.`;
}

function whatHappened({ name, column, rowInputs }: Followed, { row, unwrittenBy }: Failure): string {
  const advice = `Write what ${name} gives${row && rowInputs ? " for each row's own input" : ""}, not typed-in text.`;
  const failed =
    unwrittenBy && eventsOf(unwrittenBy, "task").find(({ status }) => status === "failed" || status === "ignored");
  if (failed) {
    const task = `the task "${shorten(oneLine(failed.name), 80)}" failed: ${reasonOf(failed).replace(/\.$/, "")}`;
    return `When the grader altered the result, ${task}. The playbook must cope with every result that ${name} can give.`;
  }
  const input = row && rowInputs?.[row.index];
  if (!row || input === undefined)
    return `The playbook calls it, but when the grader altered the result, ${column ? "the column" : "the file"} did not follow. ${advice}`;
  if (!row.change)
    return `The row of ${row.name} changed when the grader altered the results for other inputs than its own, ${quoted(input)}. ${advice}`;
  const outcome =
    row.wanted === undefined ? "did not follow" : `had ${quoted(row.found)} where ${quoted(row.wanted)} is expected`;
  return `When the grader altered the result for ${quoted(input)}, the row of ${row.name} ${outcome}. ${advice}`;
}

/** `run` is the unaltered one, since an altered run may end before it has made all its calls. */
export function explain(run: Run, playbook: string, plugin: Followed, failure: Failure): Finding {
  const { type, name, column, rowInputs } = plugin;
  const blame = { file: playbook, suspects: [unloadedKey(type, name)] };
  const part = column ? `The ${column} column of ${failure.file}` : failure.file;
  const own = callsIn(run, plugin).filter(
    (call) => call.type === type && (isCallOf(plugin, call.name) || isCallOf(plugin, call.registered)),
  );
  if (own.length === 0) return { ...blame, message: neverCalled(run, playbook, part, plugin) };
  const given = [...new Set(own.flatMap(({ inputs }) => inputs))];
  const keys = new Set(given.map(inputKey));
  const unused =
    type === "module" ? undefined : (rowInputs ?? plugin.inputs)?.find((input) => !keys.has(inputKey(input)));
  if (unused === undefined)
    return { ...blame, message: `${part} does not come from ${name}. ${whatHappened(plugin, failure)}` };
  const message = sentences(
    `${playbook} gives ${name} ${listed(given.slice(0, 4).map(quoted))}, and the step asks for ${quoted(unused)}.`,
    rowInputs && `${part} has to come from a call for each row's own input.`,
  );
  return { ...blame, message, suspects: [...blame.suspects, SET_UP] };
}
