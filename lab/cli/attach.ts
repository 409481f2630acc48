import { namesLanguage } from "../../grader/exercise/lessons.js";
import type { TerminalSize } from "../engines/engine.js";
import type { Pod } from "../pods/pod.js";
import { requestLink } from "../server/agent/control.js";
import { hostLocale } from "./terminal.js";

const sizeNow = (): TerminalSize => ({ columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 });

/** Runs a command in the workspace on this process's own streams, and returns its exit code. */
export async function attach(pod: Pod, command: string[]): Promise<number> {
  await pod.requireRunning();
  const { stdin, stdout, stderr } = process;
  const interactive = Boolean(stdin.isTTY && stdout.isTTY);
  await requestLink(pod);
  // LANG chooses the lessons' language; LC_ALL keeps programs on the one locale that the pod has.
  const locale = [`LANG=${hostLocale().find(namesLanguage) ?? "C.UTF-8"}`, "LC_ALL=C.UTF-8"];
  const inWorkspace = ["env", ...locale, "sh", "-c", 'cd "$LAB_WORKSPACE"; exec "$@"', "lab", ...command];
  const child = await (await pod.engine()).exec(pod.id, inWorkspace, interactive ? sizeNow() : undefined);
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
  return exitCode;
}
