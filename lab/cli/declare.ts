import type { Command, Option } from "commander";
import type { Host } from "./host.js";

/** What `run` returns is the exit code. */
// biome-ignore lint/suspicious/noExplicitAny: commander passes each command its own arguments.
type Module = { run(host: Host, ...args: any[]): Promise<number | undefined> | Promise<void> };

/** A command's code is loaded only when it runs. */
export type Declare = (
  parent: Command,
  usage: string,
  summary: string,
  options: Option[],
  load: () => Promise<Module>,
) => Command;

export function declaring(host: Host, onExitCode: (exitCode: number) => void): Declare {
  return (parent, usage, summary, options, load) => {
    const command = parent.command(usage).description(summary);
    for (const each of options) command.addOption(each);
    return command.action(async (...args: unknown[]) => onExitCode((await (await load()).run(host, ...args)) ?? 0));
  };
}
