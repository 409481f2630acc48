import type { Text } from "../../common/language/message.js";
import { namesLanguage } from "../../grader/exercise/lessons.js";
import { exec, execOnMachine } from "../app/exec.js";
import type { Learner } from "../app/learner.js";
import { wake } from "../app/login.js";
import { machineNoticeSince } from "../app/machine-resets.js";
import { podStatusOf } from "../app/status.js";
import type { PodProcess, TerminalSize } from "../engines/engine.js";
import { inOwnWords, noticeSince } from "../pods/notice.js";
import { requestLink } from "../server/agent/control.js";
import type { Host } from "./host.js";
import { hostLocale } from "./terminal.js";

const sizeNow = (host: Host): TerminalSize => ({
  columns: host.streams.stdout.columns || 80,
  rows: host.streams.stdout.rows || 24,
});

async function execInWorkspace(learner: Learner, command: string[], terminal?: TerminalSize): Promise<PodProcess> {
  if ((await podStatusOf(learner)) === "running") await requestLink(learner);
  // LANG chooses the lessons' language; LC_ALL keeps programs on the one locale that the pod has.
  const locale = [`LANG=${hostLocale().find(namesLanguage) ?? "C.UTF-8"}`, "LC_ALL=C.UTF-8"];
  return exec(learner, ["env", ...locale, "sh", "-c", 'cd "$LAB_WORKSPACE"; exec "$@"', "lab", ...command], terminal);
}

function whyCutOff(learner: Learner, machine: string | undefined, since: Date, interactive: boolean): Text | undefined {
  if (machine !== undefined) return machineNoticeSince(learner.pod, machine, since);
  // A terminal in a pod with a port has been told directly.
  return interactive && learner.pod.record.port !== undefined ? undefined : noticeSince(learner.pod, since);
}

/** Runs a command in the workspace, or on a machine, on this process's own streams. Returns its exit code. */
export async function attach(host: Host, learner: Learner, command: string[], machine?: string): Promise<number> {
  if (learner.assignment?.course) await wake(learner);
  const { stdin, stdout, stderr } = host.streams;
  const interactive = Boolean(stdin.isTTY && stdout.isTTY);
  const size = interactive ? sizeNow(host) : undefined;
  const child = await (machine === undefined
    ? execInWorkspace(learner, command, size)
    : execOnMachine(learner, machine, command, size));
  const startedAt = learner.app.clock();
  if (interactive) {
    stdin.setRawMode(true);
    stdout.on("resize", () => child.resize(sizeNow(host)));
  }
  stdout.on("error", () => child.disconnect());
  // With a terminal, ending the input would drop output that is still on its way.
  stdin.pipe(child.stdin, { end: !interactive });
  child.stdout.pipe(stdout, { end: false });
  child.stderr.pipe(stderr, { end: false });
  const exitCode = await child.exitCode;
  if (interactive) stdin.setRawMode(false);
  stdin.destroy();
  const notice = exitCode === 0 ? undefined : whyCutOff(learner, machine, startedAt, interactive);
  if (notice) host.terminal.err(`${interactive ? "\n" : ""}lab: ${inOwnWords(learner.pod, notice)}\n`);
  return exitCode;
}
