import picocolors from "picocolors";
import type { StepReport } from "../../grader/report/report.js";
import type { Host } from "./host.js";

export const LEGEND = "✓ passed   ✗ failed   · not begun   g given";

export function markOf(host: Host, { status, given }: Pick<StepReport, "status" | "given">): string {
  const { green, red, dim } = picocolors.createColors(host.terminal.screen.colour);
  return given && status === "pass" ? "g" : { pass: green("✓"), fail: red("✗"), todo: dim("·") }[status];
}
