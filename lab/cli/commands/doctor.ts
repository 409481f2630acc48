import { printable } from "../../../common/text.js";
import { wrapped } from "../../../grader/report/text.js";
import { examine } from "../../doctor/doctor.js";
import { printJson } from "../../terminal/terminal.js";
import { appOf, attemptFor } from "../app.js";
import type { Host } from "../host.js";
import type { ListOptions, PodOptions } from "../options.js";

export async function run(host: Host, options: PodOptions & ListOptions & { repair?: boolean }): Promise<number> {
  const checks = await examine(
    appOf(host),
    () => attemptFor(host, options),
    options.repair ?? false,
    host.terminal.progress,
  );
  if (options.format === "json") printJson(host.terminal, { checks });
  else {
    for (const { name, ok, detail, fix } of checks) {
      const text = printable(fix ? `${detail}\n${fix}` : detail);
      host.terminal.out(
        `${wrapped(text, host.terminal.screen.columns, `${ok ? "✓ ok   " : "✗ FAULT"} ${name.padEnd(9)} `)}\n`,
      );
    }
  }
  return checks.every(({ ok }) => ok) ? 0 : 3;
}
