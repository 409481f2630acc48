#!/usr/bin/env node
import { CommanderError } from "commander";
import { codeOf } from "../../common/errors.js";
import { INTERRUPTED, reportError } from "../terminal/terminal.js";
import { program } from "./program.js";
import { hostTerminal } from "./terminal.js";

process.stdout.on("error", (error) => {
  // The reader has seen enough, as with `lab show | head`.
  if (codeOf(error) !== "EPIPE") process.exitCode = reportError(error, hostTerminal);
});
process.on("uncaughtException", (error) => process.exit(reportError(error, hostTerminal)));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else
    process.exitCode =
      error instanceof Error && error.name === "AbortError" ? INTERRUPTED : reportError(error, hostTerminal);
}
