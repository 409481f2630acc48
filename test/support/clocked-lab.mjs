// `lab`, on a clock that is ahead by the milliseconds that a test last wrote to a file.
import { readFileSync } from "node:fs";
import { processHost } from "#lab/cli/host.js";
import { runCommand } from "#lab/cli/run.js";

const clock = () => new Date(Date.now() + Number(readFileSync(process.env.CLOCK_FILE, "utf8")));
process.exitCode = await runCommand({ ...processHost(), clock }, process.argv.slice(2));
