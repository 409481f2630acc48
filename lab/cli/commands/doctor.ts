import { printable } from "../../../common/text.js";
import { wrapped } from "../../../grader/report/text.js";
import { examine } from "../../app/doctor.js";
import { openPod } from "../open-pod.js";
import type { ListOptions, PodOptions } from "../options.js";
import { hostTerminal, printJson } from "../terminal.js";

export async function run(options: PodOptions & ListOptions): Promise<number> {
  const checks = await examine(await openPod(options.pod));
  if (options.format === "json") printJson(hostTerminal, { checks });
  else {
    for (const { name, ok, detail, fix } of checks) {
      const text = printable(fix ? `${detail}\n${fix}` : detail);
      hostTerminal.out(
        `${wrapped(text, hostTerminal.screen.columns, `${ok ? "✓ ok   " : "✗ FAULT"} ${name.padEnd(7)} `)}\n`,
      );
    }
  }
  return checks.every(({ ok }) => ok) ? 0 : 3;
}
