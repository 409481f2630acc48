// The host's end of images/client/hop.py, which carries an SSH session from a pod to the machine that `login` names.
// Each line, both ways, is JSON, with bytes in base64. The pod is the learner's, so all that it sends is bounded.

import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { z } from "zod";
import { debugError } from "../../../common/debug.js";
import { InputError } from "../../../common/errors.js";
import { sentences, t } from "../../../common/language/message.js";
import type { PodProcess } from "../../engines/engine.js";
import type { Attempt } from "../../model/attempt.js";
import { speaking } from "../../terminal/speaking.js";
import { reportError, type Terminal, wordsFor } from "../../terminal/terminal.js";
import { exec } from "../../workspace/exec.js";
import { type LoginRequest, logInToMachine, type MachineLogin } from "../../workspace/machine-login.js";
import { terminalFor } from "./request.js";

const LEND = ["/usr/bin/python3", "-BES", "/opt/lab/client/hop.py", "--lend"];
const MAX_HOPS = 20;
const MAX_LINE_CHARACTERS = 1 << 20;

const length = z.int().min(1).max(65_535);
const sizeSchema = z.object({ columns: length, rows: length });
/** The first line. */
const requestSchema = z.object({
  command: z.string(),
  variables: z.partialRecord(z.enum(["LANG", "NO_COLOR", "TERM"]), z.string().max(200)),
  size: sizeSchema.nullable(),
});
/** Each later one. Null ends the input. */
const inputSchema = z.union([z.object({ input: z.string().nullable() }), z.object({ size: sizeSchema })]);

/** `opened` comes before any output of the machine's, and `exit` last. */
type Reply = { opened: boolean } | { out: string } | { err: string } | { exit: number; notice?: string };

async function* messagesIn(stream: Readable): AsyncGenerator<unknown> {
  let unread = "";
  for await (const chunk of stream.setEncoding("utf8")) {
    const lines = (unread + chunk).split("\n");
    unread = lines.pop() ?? "";
    if (unread.length > MAX_LINE_CHARACTERS) return;
    for (const line of lines) yield JSON.parse(line);
  }
}

const drained = (stream: Writable, { signal }: AbortController): Promise<unknown> => once(stream, "drain", { signal });

/** One SSH session. */
class Hop {
  private readonly messages: AsyncGenerator<unknown>;
  private readonly podEnded = new AbortController();
  private readonly loginEnded = new AbortController();

  constructor(
    private readonly attempt: Attempt,
    private readonly pod: PodProcess,
  ) {
    this.messages = messagesIn(pod.stdout);
    pod.stderr.resume();
    pod.stdin.on("error", debugError);
    void pod.exitCode.then(() => this.podEnded.abort());
  }

  /** Until the pod's end has gone. */
  async run(): Promise<void> {
    const { command, variables, size } = requestSchema.parse((await this.messages.next()).value);
    const plain = terminalFor(
      (answer) => "err" in answer && this.send({ err: Buffer.from(answer.err).toString("base64") }),
    );
    const terminal = speaking(plain, this.attempt, { locale: [variables.LANG ?? ""] });
    const request = { command, variables, size: size ?? undefined };
    const login = await this.logIn(request, terminal).catch((error) => void reportError(error, terminal));
    this.send({ opened: login !== undefined });
    if (login) void this.carryOutput(login, terminal).catch(() => this.pod.disconnect());
    try {
      for await (const message of this.messages) if (login) await this.carryInput(login, inputSchema.parse(message));
    } finally {
      login?.disconnect();
    }
  }

  private async logIn(request: LoginRequest, { progress }: Terminal): Promise<MachineLogin> {
    const { login: name } = this.attempt.exercise();
    if (!name) throw new InputError("The exercise no longer has `login`.", this.attempt.pod.howToUpgrade());
    const login = await logInToMachine(this.attempt, name, request, progress);
    // A command may end without reading all of its input.
    login.stdin.on("error", debugError);
    void login.exitCode.then(() => this.loginEnded.abort());
    return login;
  }

  private async carryInput(login: MachineLogin, message: z.infer<typeof inputSchema>): Promise<void> {
    if ("size" in message) login.resize(message.size);
    else if (!login.stdin.writable || this.loginEnded.signal.aborted) return;
    else if (message.input === null) login.stdin.end();
    else if (!login.stdin.write(Buffer.from(message.input, "base64")))
      await drained(login.stdin, this.loginEnded).catch(debugError);
  }

  private async carryOutput(login: MachineLogin, terminal: Terminal): Promise<void> {
    const copy = async (stream: Readable, wrap: (data: string) => Reply): Promise<void> => {
      for await (const chunk of stream)
        if (!this.send(wrap(chunk.toString("base64")))) await drained(this.pod.stdin, this.podEnded);
    };
    await Promise.all([copy(login.stdout, (out) => ({ out })), copy(login.stderr, (err) => ({ err }))]);
    const [exit, cause] = await Promise.all([login.exitCode, login.cutOff]);
    this.send({ exit, notice: cause && `\nlab: ${wordsFor(terminal, sentences(cause, t("Log in again.")))}\n` });
  }

  private send(reply: Reply): boolean {
    return this.pod.stdin.writable && this.pod.stdin.write(`${JSON.stringify(reply)}\n`);
  }
}

/** Those of one link. */
export class Hops {
  count = 0;

  /** `pid` is that of the hop that waits in the pod. Resolves when its session has ended. */
  async carry(attempt: Attempt, pid: string): Promise<void> {
    if (this.count >= MAX_HOPS)
      throw new InputError(t("You have {count} sessions open.", { count: MAX_HOPS }), t("Close one of them."));
    this.count++;
    try {
      const pod = await exec(attempt, [...LEND, pid]);
      await new Hop(attempt, pod).run().catch(debugError);
      pod.disconnect();
    } finally {
      this.count--;
    }
  }
}
