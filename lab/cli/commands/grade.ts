import { DEBUGGING } from "../../../common/debug.js";
import { gradeByProxy } from "../../server/proxy/client.js";
import type { GradeOptions } from "../grade-here.js";
import { hostTerminal, interruption } from "../terminal.js";

export async function run(steps: string[], options: GradeOptions): Promise<number> {
  const { pod, format, cache, from, exercise, plain, watch } = options;
  // A watch outlives any agent, and debugging is to show this process's own calls.
  const isOrdinary = from === undefined && exercise === undefined && !plain && !watch && !DEBUGGING;
  const order = { pod, steps, format, cache };
  const exitCode = isOrdinary ? await gradeByProxy(order, hostTerminal, interruption()) : undefined;
  return exitCode ?? (await import("../grade-here.js")).gradeHere(steps, options);
}
