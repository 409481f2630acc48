import type { ReportFormat } from "../../../grader/report/formats.js";
import { snapshots } from "../../terminal/snapshots.js";
import { attemptFor } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, snapshot: string | undefined, { format }: { format: ReportFormat }): Promise<void> {
  await snapshots({ attempt: await attemptFor(cli), terminal: cli.terminal, format, snapshot });
}
