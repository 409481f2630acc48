import { Command, CommanderError } from "commander";
import { VERSION } from "../installation.js";
import { INTERRUPTED, reportError } from "../terminal/terminal.js";
import { declaring } from "./declare.js";
import type { Host } from "./host.js";
import { declareCommands } from "./program.js";

/** Runs `lab` with these words, and resolves to the exit code. */
export async function runCommand(host: Host, words: string[]): Promise<number> {
  const program = new Command("lab")
    .description("A lab in a container, and a grader that runs your code. Start with `lab up`.")
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see the usage.")
    .configureOutput({ writeOut: host.terminal.out, writeErr: host.terminal.err })
    .exitOverride();
  let exitCode = 0;
  declareCommands(
    program,
    declaring(host, (code) => {
      exitCode = code;
    }),
  );
  try {
    await program.parseAsync(words, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    return error instanceof Error && error.name === "AbortError" ? INTERRUPTED : reportError(error, host.terminal);
  } finally {
    host.app?.close();
  }
}
