// What a run is given: its command, and what the grader did before it.
import { authored, list, sentences, type Text, t } from "../../../common/language/message.js";
import type { MachineChange } from "../../sandbox/observer.js";
import { describeChanges } from "./changes.js";
import { inShell } from "./scene.js";
import type { PlaybookRun } from "./schema.js";

export function commandOf(playbook: string, { vars, limit, inventory, args }: PlaybookRun): string[] {
  return [
    "ansible-playbook",
    playbook,
    ...(inventory === undefined ? [] : ["-i", inventory]),
    ...(limit.length > 0 ? ["--limit", limit.join(",")] : []),
    ...(Object.keys(vars).length > 0 ? ["-e", JSON.stringify(vars)] : []),
    ...args.map(String),
  ];
}

function situationOf({ situation, remove, given, drift }: PlaybookRun, drifted: Map<string, MachineChange[]>): Text[] {
  if (situation) return [authored(String(situation).trim().replaceAll("\n", " "))];
  const written = Object.keys(given);
  const onMachine = (machine: string): Text => {
    const changes = drifted.get(machine) ?? [];
    return changes.length > 0
      ? t("The grader first changed {machine}: {changes}.", { machine, changes: describeChanges(changes) })
      : t("The grader first changed {machine}.", { machine });
  };
  return [
    ...(remove.length > 0 ? [t("The grader removed {files}.", { files: list(remove) })] : []),
    ...(written.length > 0 ? [t("The grader brought its own {files}.", { files: list(written) })] : []),
    ...Object.keys(drift).map(onMachine),
  ];
}

/** As a learner would type it, with what was different in this run as a comment. `drifted` is what its drift changed. */
export function inputOf(playbook: string, spec: PlaybookRun, drifted: Map<string, MachineChange[]>): Text {
  const variables = Object.entries(spec.env).map(([name, value]) => `${name}=${inShell(String(value))}`);
  const command = [...variables, ...commandOf(playbook, spec).map(inShell)].join(" ");
  const situation = situationOf(spec, drifted);
  return situation.length > 0 ? sentences(`${command}  #`, ...situation) : command;
}
