#!/usr/bin/env node
import { codeOf } from "../../common/errors.js";
import { reportError } from "../terminal/terminal.js";
import { processHost } from "./host.js";
import { runCommand } from "./run.js";

const host = processHost();

process.stdout.on("error", (error) => {
  // The reader has seen enough, as with `lab show | head`.
  if (codeOf(error) !== "EPIPE") process.exitCode = reportError(error, host.terminal);
});
process.on("uncaughtException", (error) => process.exit(reportError(error, host.terminal)));

const exitCode = await runCommand(host, process.argv.slice(2));
process.exitCode ||= exitCode;
