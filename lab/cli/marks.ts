import picocolors from "picocolors";
import type { StepReport } from "../../grader/report/report.js";
import { hostTerminal } from "./terminal.js";

export const LEGEND = "✓ passed   ✗ failed   · not begun   g given";

export function markOf({ status, given }: Pick<StepReport, "status" | "given">): string {
  const { green, red, dim } = picocolors.createColors(hostTerminal.screen.colour);
  return given && status === "pass" ? "g" : { pass: green("✓"), fail: red("✗"), todo: dim("·") }[status];
}
