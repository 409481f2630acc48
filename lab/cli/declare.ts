import type { Command, Option } from "commander";

// biome-ignore lint/suspicious/noExplicitAny: commander passes each command its own arguments.
type Module = { run(...args: any[]): Promise<number | undefined> | Promise<void> };

/** A command's code is loaded only when it runs. What `run` returns is the exit code. */
export function declare(
  parent: Command,
  usage: string,
  summary: string,
  options: Option[],
  load: () => Promise<Module>,
): Command {
  const command = parent.command(usage).description(summary);
  for (const each of options) command.addOption(each);
  return command.action(async (...args: unknown[]) => {
    process.exitCode = (await (await load()).run(...args)) ?? 0;
  });
}
