// `lab`, on a clock that jumps as a test has written to a file.
import { readFileSync } from "node:fs";
import { processHost } from "#lab/cli/host.js";
import { runCommand } from "#lab/cli/run.js";

import { clockWith } from "./clock.mjs";

const clock = clockWith(() => JSON.parse(readFileSync(process.env.CLOCK_FILE, "utf8")));
process.exitCode = await runCommand({ ...processHost(), clock }, process.argv.slice(2));
