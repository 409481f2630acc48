import { printable } from "../../../common/text.js";
import { wrapped } from "../../../grader/report/text.js";
import { examine } from "../../doctor/doctor.js";
import { appOf, attemptFor } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, { repair = false }: { repair?: boolean }): Promise<number> {
  const checks = await examine(appOf(cli), () => attemptFor(cli), repair, cli.progress);
  if (cli.isJson) cli.json({ checks });
  else {
    for (const { name, ok, detail, fix } of checks) {
      const text = printable(fix ? `${detail}\n${fix}` : detail);
      cli.print(wrapped(text, cli.terminal.screen.columns, `${ok ? "✓ ok   " : "✗ FAULT"} ${name.padEnd(9)} `));
    }
  }
  return checks.every(({ ok }) => ok) ? 0 : 3;
}
