import { SystemError } from "../../common/errors.js";
import { listed, oneLine, shorten } from "../../common/text.js";
import { capture } from "../engines/capture.js";
import type { Attempt } from "../model/attempt.js";
import type { Pod } from "../pods/pod.js";
import { listMachines, type MachineStatus } from "../workspace/machines.js";

async function faultOf(pod: Pod, { name, state }: MachineStatus): Promise<string | undefined> {
  if (state !== "running") return `${name} is ${state}.`;
  const login = ["ssh", "-o", "BatchMode=yes", "-o", "ConnectTimeout=10", name, "sudo -n true"];
  const { exitCode, stderr } = await capture(await pod.engine(), pod.id, login);
  if (exitCode === 0) return undefined;
  return `${name} does not let the pod in with sudo: ${shorten(oneLine(stderr), 200) || "the login ends at once"}`;
}

/** For `lab doctor`, on a pod that runs. */
export async function examineMachines(attempt: Attempt): Promise<string> {
  const { pod } = attempt;
  const machines = await listMachines(attempt);
  const faults = await Promise.all(machines.map((machine) => faultOf(pod, machine)));
  const faulty = machines.filter((_, index) => faults[index]).map(({ name }) => name);
  if (faulty.length === 0) return `the pod logs in to ${listed(machines.map(({ name }) => name))}`;
  throw new SystemError(
    faults.filter(Boolean).join("\n"),
    `${pod.command("up")} starts a stopped machine. ${pod.command(`machines reset ${faulty.join(" ")}`)} gives you new ones, and keeps your workspace.`,
  );
}
