import { sshCommand } from "../../pods/login.js";
import type { Pod } from "../../pods/pod.js";
import { readProgress } from "../../pods/progress.js";
import { table } from "../../terminal/table.js";
import { openPod } from "../open-pod.js";
import type { ListOptions, PodOptions } from "../options.js";
import { hostTerminal, printJson } from "../terminal.js";

async function stateOf(pod: Pod): Promise<"running" | "stopped" | "interrupted" | "absent"> {
  if (!pod.stored) return "absent";
  if (pod.record.pending) return "interrupted";
  const found = await (await pod.engine()).find(pod.id);
  return found ? (found.running ? "running" : "stopped") : "absent";
}

export async function run(options: PodOptions & ListOptions): Promise<void> {
  const pod = await openPod(options.pod);
  const state = await stateOf(pod);
  if (state === "absent") {
    const { message, fix } = pod.missing();
    return options.format === "json"
      ? printJson(hostTerminal, { pod: pod.name, state })
      : hostTerminal.out(`${message} ${fix}\n`);
  }
  const { exercise, record } = pod;
  const { steps } = readProgress(pod.progress, exercise);
  const passed = steps.filter(({ status }) => status === "pass").length;
  const ssh = record.port === undefined ? undefined : sshCommand(pod, record.port);
  const facts = {
    pod: pod.name,
    state,
    exercise: exercise.name,
    engine: record.engine.name,
    container: pod.id,
    port: record.port,
    ssh,
    passed,
    total: steps.length,
  };
  if (options.format === "json") return printJson(hostTerminal, facts);
  hostTerminal.out(
    table([
      ["pod", `${pod.name}, ${state}${state === "running" ? "" : ` (${pod.command("up")} starts it)`}`],
      ["exercise", `${exercise.name}, in ${exercise.root}`],
      ["progress", `${passed}/${steps.length} at the last grade`],
      ["engine", record.engine.name],
      ...(ssh ? [["login", ssh]] : []),
    ]),
  );
}
