import { list, type Text, t } from "../../common/language/message.js";
import type { Attempt } from "../model/attempt.js";
import { listMachines, type MachineStatus, requestReset } from "../workspace/machines.js";
import { tell } from "./speaking.js";
import { table } from "./table.js";
import { type InvocationWith, printJson } from "./terminal.js";

/** The machines to reset, as typed: an empty list means all. Without it they are only listed. */
type Options = { reset: string[] };

function adviceFor({ pod }: Attempt, machines: MachineStatus[]): Text {
  const down = machines.filter(({ state }) => state !== "running").map(({ name }) => name);
  return down.length > 0
    ? t(
        "{names} {count, plural, one {is} other {are}} not running. {command} on the host starts every machine, and a reset makes a new one.",
        { names: list(down), count: down.length, command: pod.command("up") },
      )
    : t("In the pod, `ssh {name}` logs in, and `lab machines reset [NAME...]` makes them new.", {
        name: machines[0]?.name ?? "",
      });
}

export async function machines({ attempt, terminal, format, reset }: InvocationWith<Options>): Promise<void> {
  const { name } = attempt.exercise();
  const renewed = reset && (await requestReset(attempt, reset, terminal.progress));
  const all = await listMachines(attempt);
  if (format === "json") printJson(terminal, { exercise: name, machines: all, reset: renewed });
  else if (all.length === 0)
    tell(terminal, t("The exercise {name} has no machines: all of its work is done in the pod.", { name }));
  else if (renewed) {
    const count = renewed.length;
    tell(
      terminal,
      t(
        "{names} {count, plural, one {is} other {are}} new, as at the start of the exercise. The workspace is as it was.",
        { names: list(renewed), count },
      ),
    );
    tell(terminal, t("Run your playbook again to set {count, plural, one {it} other {them}} up.", { count }));
  } else {
    const rows = all.map(({ state, ...machine }) => [
      machine.name,
      t("{state, select, running {running} stopped {stopped} other {absent}}", { state }),
      machine.address ?? "",
    ]);
    terminal.out(`${table([[t("machine"), t("state"), t("address")], ...rows], terminal.screen.language)}\n`);
    tell(terminal, adviceFor(attempt, all));
  }
}
