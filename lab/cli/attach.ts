import { namesLanguage } from "../../grader/exercise/lessons.js";
import { exec } from "../app/exec.js";
import type { Learner } from "../app/learner.js";
import { podStatusOf } from "../app/status.js";
import type { TerminalSize } from "../engines/engine.js";
import { noticeSince } from "../pods/notice.js";
import { requestLink } from "../server/agent/control.js";
import { hostLocale, hostTerminal } from "./terminal.js";

const sizeNow = (): TerminalSize => ({ columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 });

/** Runs a command in the workspace on this process's own streams, and returns its exit code. */
export async function attach(learner: Learner, command: string[]): Promise<number> {
  const { stdin, stdout, stderr } = process;
  const interactive = Boolean(stdin.isTTY && stdout.isTTY);
  if ((await podStatusOf(learner)) === "running") await requestLink(learner);
  // LANG chooses the lessons' language; LC_ALL keeps programs on the one locale that the pod has.
  const locale = [`LANG=${hostLocale().find(namesLanguage) ?? "C.UTF-8"}`, "LC_ALL=C.UTF-8"];
  const inWorkspace = ["env", ...locale, "sh", "-c", 'cd "$LAB_WORKSPACE"; exec "$@"', "lab", ...command];
  const child = await exec(learner, inWorkspace, interactive ? sizeNow() : undefined);
  const startedAt = learner.app.clock();
  if (interactive) {
    stdin.setRawMode(true);
    stdout.on("resize", () => child.resize(sizeNow()));
  }
  stdout.on("error", () => child.disconnect());
  // With a terminal, ending the input would drop output that is still on its way.
  stdin.pipe(child.stdin, { end: !interactive });
  child.stdout.pipe(stdout, { end: false });
  child.stderr.pipe(stderr, { end: false });
  const exitCode = await child.exitCode;
  if (interactive) stdin.setRawMode(false);
  stdin.destroy();
  // A terminal in a pod with a port has been told directly.
  const isTold = exitCode === 0 || (interactive && learner.pod.record.port !== undefined);
  const notice = isTold ? undefined : noticeSince(learner.pod, startedAt);
  if (notice) hostTerminal.err(`${interactive ? "\n" : ""}lab: ${notice}\n`);
  return exitCode;
}
