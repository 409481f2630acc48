import { list, sentences, type Text, t } from "../../../../common/language/message.js";
import { oneLine, shorten } from "../../../../common/text.js";
import type { Run } from "../../../sandbox/runner.js";
import type { Finding } from "../../check.js";
import { eventsOf, nounFor, shortName, unloadedKey } from "../events.js";
import { reasonOf, SET_UP, taskNamed } from "../run.js";
import { type Followed, inputKey, isOwnCall } from "./schema.js";
import type { Stray } from "./trials.js";

const quoted = (text: string | number): string => `'${shorten(oneLine(String(text)), 80)}'`;

function callsIn(run: Run, { type }: Followed): { type: string; name: string; registered: string; inputs: string[] }[] {
  if (type !== "module") return eventsOf(run, "call");
  return eventsOf(run, "module").map(({ name }) => ({ type, name, registered: name, inputs: [] }));
}

function neverCalled(run: Run, playbook: string, part: Text, plugin: Followed): Text {
  const { type, name } = plugin;
  const noun = nounFor(type);
  const namesake = callsIn(run, plugin).find((call) => shortName(call.name) === shortName(name));
  if (namesake && namesake.type !== type)
    return sentences(
      t("{playbook} uses a {other} named {name}, not the {noun}.", {
        playbook,
        other: nounFor(namesake.type),
        name,
        noun,
      }),
      type === "test" && t('A test follows "is".'),
    );
  if (namesake)
    return t("{playbook} calls {other}, which is another copy of the {noun}. Call it by its full name, {name}.", {
      playbook,
      other: namesake.name,
      noun,
      name,
    });
  return t(
    "{playbook} never {type, select, module {runs} other {calls}} the {noun} {name}. {part} looks right, but it has to come from that {noun}.",
    { playbook, type, noun, name, part },
  );
}

function howItStrayed({ column, rowInputs }: Followed, { row }: Stray): Text {
  const input = row && rowInputs?.[row.index];
  if (!row || input === undefined)
    return column
      ? t("The playbook calls it, but when the grader altered the result, the column did not follow.")
      : t("The playbook calls it, but when the grader altered the result, the file did not follow.");
  const values = { row: row.name, input: quoted(input) };
  if (!row.change)
    return t(
      "The row of {row} changed when the grader altered the results for other inputs than its own, {input}.",
      values,
    );
  if (row.wanted === undefined)
    return t("When the grader altered the result for {input}, the row of {row} did not follow.", values);
  return t("When the grader altered the result for {input}, the row of {row} had {found} where {wanted} is expected.", {
    ...values,
    found: quoted(row.found),
    wanted: quoted(row.wanted),
  });
}

function whatHappened(plugin: Followed, failure: Stray): Text {
  const { name, rowInputs } = plugin;
  const { row, unwrittenBy } = failure;
  const failed =
    unwrittenBy && eventsOf(unwrittenBy, "task").find(({ status }) => status === "failed" || status === "ignored");
  if (failed)
    return t(
      "When the grader altered the result, {task} failed: {reason}. The playbook must cope with every result that {name} can give.",
      { task: taskNamed(failed.name), reason: reasonOf(failed).replace(/\.$/, ""), name },
    );
  return sentences(
    howItStrayed(plugin, failure),
    row && rowInputs
      ? t("Write what {name} gives for each row's own input, not typed-in text.", { name })
      : t("Write what {name} gives, not typed-in text.", { name }),
  );
}

/** `run` is the unaltered one, since an altered run may end before it has made all its calls. */
export function explain(run: Run, playbook: string, plugin: Followed, failure: Stray): Finding {
  const { type, name, column, rowInputs } = plugin;
  const blame = { file: playbook, suspects: [unloadedKey(type, name)] };
  const part = column ? t("The {column} column of {file}", { column, file: failure.file }) : failure.file;
  const own = callsIn(run, plugin).filter((call) => isOwnCall(plugin, call));
  if (own.length === 0) return { ...blame, message: neverCalled(run, playbook, part, plugin) };
  const given = [...new Set(own.flatMap(({ inputs }) => inputs))];
  const keys = new Set(given.map(inputKey));
  const unused =
    type === "module" ? undefined : (rowInputs ?? plugin.inputs)?.find((input) => !keys.has(inputKey(input)));
  if (unused === undefined)
    return {
      ...blame,
      message: sentences(t("{part} does not come from {name}.", { part, name }), whatHappened(plugin, failure)),
    };
  const message = sentences(
    t("{playbook} gives {name} {found}, and the step asks for {wanted}.", {
      playbook,
      name,
      found: list(given.slice(0, 4).map(quoted)),
      wanted: quoted(unused),
    }),
    rowInputs && t("{part} has to come from a call for each row's own input.", { part }),
  );
  return { ...blame, message, suspects: [...blame.suspects, SET_UP] };
}
