import { createHash } from "node:crypto";
import type { PodProcess } from "../engines/engine.js";
import { pruning } from "../engines/prune.js";
import type { Pod } from "./pod.js";

const DEADLINE_MS = 5000;
const MAX_LISTING_CHARACTERS = 1 << 20;
const END = "end\n";
/**
 * For each line of input: the time, and then each entry's change time. Every write, rename, removal and change of mode
 * moves one of those. A skipped folder gives only its own time, which moves if its marker goes.
 */
const SCRIPT = `while read -r _; do date +%s.%N && cd "$0" && find . -printf '%C@\\n' "$@" && echo end || exit; done`;

/** Undefined if a change came so lately that a further one could get the same time. */
export function stampOf(listing: string): string | undefined {
  const [now = Number.NaN, ...times] = listing.trim().split("\n").map(Number);
  const latest = times.reduce((most, time) => Math.max(most, time), 0);
  const tickSeconds = Number.isInteger(latest) ? 2 : 0.02;
  if (times.length === 0 || !(now - latest > tickSeconds)) return undefined;
  return createHash("sha256")
    .update(listing.slice(listing.indexOf("\n")))
    .digest("hex");
}

/** Asks a pod for a stamp that changes whenever its workspace does. Its shell stays, since an exec costs more than a listing. */
export class ChangeStamps {
  private shell?: PodProcess;
  private skipped: string[] = [];
  private hear?: (text: string | undefined) => void;

  /** Undefined too for a pod that is stopped, or too broken to answer. Call with the pod locked. */
  async ask(pod: Pod, skipped: string[]): Promise<string | undefined> {
    if (skipped.join("\0") !== this.skipped.join("\0")) this.close();
    this.skipped = skipped;
    const shell = this.shell ?? (await this.open(pod).catch(() => undefined));
    if (!shell) return undefined;
    const timer = setTimeout(() => this.close(), DEADLINE_MS);
    let listing = "";
    const stamp = await new Promise<string | undefined>((resolve) => {
      this.hear = (text) => {
        listing += text;
        if (text === undefined) resolve(undefined);
        else if (listing.length > MAX_LISTING_CHARACTERS) this.close();
        else if (listing.endsWith(END)) resolve(stampOf(listing.slice(0, -END.length)));
      };
      shell.stdin.write("\n");
    });
    clearTimeout(timer);
    this.hear = undefined;
    return stamp;
  }

  close(): void {
    this.shell?.disconnect();
    this.shell = undefined;
    this.hear?.(undefined);
  }

  private async open(pod: Pod): Promise<PodProcess> {
    const command = ["sh", "-c", SCRIPT, pod.address().root, ...pruning(this.skipped)];
    const shell = await (await pod.engine()).exec(pod.id, command);
    const end = (): void => void (this.shell === shell && this.close());
    this.shell = shell;
    shell.stderr.once("data", end);
    shell.stdout.on("data", (chunk: Buffer) => (this.hear && this.shell === shell ? this.hear(String(chunk)) : end()));
    void shell.exitCode.then(end);
    return shell;
  }
}
