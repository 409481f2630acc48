import { createInterface } from "node:readline/promises";
import { codeOf, InputError } from "../../common/errors.js";
import { groupBy } from "../../common/groups.js";
import type { Progress } from "../../common/progress.js";
import { listed, printable } from "../../common/text.js";
import type { EngineChoice } from "../engines/connect.js";
import type { Batch, Outcome } from "../model/batch.js";
import type { App } from "../runtime/app.js";
import { printJson } from "../terminal/terminal.js";
import type { Host, HostTerminal } from "./host.js";
import type { SharedOptions } from "./options.js";

const BAR_WIDTH = 30;

/** One run of a command: what was typed, and how to speak to whoever typed it. */
export class Cli {
  readonly terminal: HostTerminal;
  readonly progress: Progress;
  readonly isJson: boolean;
  /** Set at its first use, since a grade that the agent answers should not load its code. */
  app?: App;

  constructor(
    readonly host: Host,
    readonly options: SharedOptions,
  ) {
    this.terminal = host.terminal;
    this.progress = host.terminal.progress;
    this.isJson = options.format === "json";
  }

  /** Prints a result, and ends its line. */
  print(text: string): void {
    this.terminal.out(`${text}\n`);
  }

  json(value: object): void {
    printJson(this.terminal, value);
  }

  /** For what a command lacks for one learner, and goes on without. */
  warnAbout(name: string, text: string): void {
    this.terminal.err(printable(`lab: ${name}: ${text}\n`));
  }

  /** Names each pod that failed, grouped by cause. Returns the exit code. */
  reportFailures(outcomes: Outcome[]): number {
    const groups = groupBy(outcomes, ({ error }) => error && `${error.message}\n${error.fix}`);
    for (const [text, failed] of groups) this.warnAbout(listed(failed.map(({ name }) => name)), text);
    return Math.max(0, ...outcomes.map(({ error }) => error?.exitCode ?? 0));
  }

  /** A bar on a terminal. Elsewhere a line at each quarter, unless the error output is kept for what a result lacks. */
  progressBar(label: string, { onlyOnTerminal = false } = {}): Batch["onProgress"] {
    return (done, total) => {
      const filled = Math.round((BAR_WIDTH * done) / total);
      const line = `${label} [${"#".repeat(filled)}${"-".repeat(BAR_WIDTH - filled)}] ${done}/${total}`;
      const isQuarter = Math.floor((4 * done) / total) > Math.floor((4 * (done - 1)) / total);
      if (this.host.streams.stderr.isTTY) this.progress.detail(line);
      else if (isQuarter && !onlyOnTerminal) this.progress.step(line);
    };
  }

  /** Throws unless the answer is yes, or --yes was given. */
  async confirm(question: string): Promise<void> {
    if (this.options.yes) return;
    const { stdin, stderr } = this.host.streams;
    if (!stdin.isTTY) throw new InputError(`There is no terminal to ask in: ${question}`, "Add --yes to go on.");
    const prompt = createInterface({ input: stdin, output: stderr });
    const answer = await prompt.question(`${printable(question)} [y/N] `).finally(() => prompt.close());
    if (!/^y(es)?$/i.test(answer.trim()))
      throw new InputError("Nothing was changed.", "Answer y, or add --yes, to go on.");
  }

  chooseEngine(remembered?: EngineChoice): EngineChoice {
    const name = this.options.engine ?? remembered?.name ?? "docker";
    const kept = remembered?.name === name ? remembered : undefined;
    const { namespace = kept?.namespace, image = kept?.image, storageClass = kept?.storageClass } = this.options;
    const { runtimeClass = kept?.runtimeClass } = this.options;
    if (name !== "kubernetes" && (namespace ?? image ?? storageClass ?? runtimeClass) !== undefined)
      throw new InputError(
        "--namespace, --image, --storage-class and --runtime-class are for Kubernetes.",
        "Add --engine kubernetes, or leave them out.",
      );
    return { name, namespace, image, storageClass, runtimeClass };
  }
}

/** For `.catch`, when writing a file that the user named. */
export function explainUnwritable(file: string): (error: unknown) => never {
  return (error) => {
    throw codeOf(error)
      ? new InputError(
          `Cannot write ${file} (${codeOf(error)}).`,
          "Name a file in a folder that exists, has room and is yours.",
        )
      : error;
  };
}
