import { Command, CommanderError } from "commander";
import { VERSION } from "../installation.js";
import { INTERRUPTED, reportError } from "../terminal/terminal.js";
import { Cli } from "./cli.js";
import type { Host } from "./host.js";
import { declareCommands } from "./program.js";

/** `run` gets the arguments and then the options. What it returns is the exit code. */
type CommandModule = { run(cli: Cli, ...args: unknown[]): Promise<number | undefined> };

/** Each command that has none below it, with the name of its file. */
export function commandsUnder(parent: Command, prefix = ""): [Command, string][] {
  return parent.commands.flatMap((command) => {
    const name = `${prefix}${command.name()}`;
    return command.commands.length > 0 ? commandsUnder(command, `${name}-`) : [[command, name]];
  });
}

/** Runs `lab` with these words, and resolves to the exit code. */
export async function runCommand(host: Host, words: string[]): Promise<number> {
  const program = new Command("lab")
    .description("A lab in a container, and a grader that runs your code. Start with `lab up`.")
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see the usage.")
    .configureOutput({ writeOut: host.terminal.out, writeErr: host.terminal.err })
    .exitOverride();
  declareCommands(program);
  let exitCode = 0;
  let cli: Cli | undefined;
  for (const [command, file] of commandsUnder(program))
    command.action(async (...args: unknown[]) => {
      // A command's code is loaded only when it runs.
      const { run }: CommandModule = await import(`./commands/${file}.js`);
      cli = new Cli(host, command.opts());
      exitCode = (await run(cli, ...args)) ?? 0;
    });
  try {
    await program.parseAsync(words, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    return error instanceof Error && error.name === "AbortError" ? INTERRUPTED : reportError(error, host.terminal);
  } finally {
    cli?.app?.close();
  }
}
