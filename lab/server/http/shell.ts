import { promisify } from "node:util";
import type { ClientChannel, PseudoTtyOptions } from "ssh2";
import type { WebSocket } from "ws";
import { z } from "zod";
import { InputError, problemOf } from "../../../common/errors.js";
import type { Learner } from "../../app/learner.js";
import { logIn } from "../../app/login.js";
import { noticeSince } from "../../pods/notice.js";
import type { TerminalMessage } from "./api.js";

const KEPT_BYTES = 128 << 10;
const MAX_UNSENT_BYTES = 1 << 20;
const UNWATCHED_LIFE_MS = 3_600_000;
const SHELL_ENDED = 1000;

const size = z.int().min(1).max(1000);
const messageSchema: z.ZodType<TerminalMessage> = z.union([
  z.object({ input: z.string() }),
  z.object({ columns: size, rows: size }),
]);

/** A pod's shell for the browser. It outlives its sockets, and replays its last output to a new one. */
export class Shell {
  private readonly sockets = new Set<WebSocket>();
  private kept: Buffer = Buffer.alloc(0);
  private expiry?: NodeJS.Timeout;

  private constructor(
    private readonly channel: ClientChannel,
    whyEnded: () => string | undefined,
  ) {
    channel.on("data", (chunk: Buffer) => this.broadcast(chunk));
    channel.on("close", () => {
      const notice = whyEnded();
      for (const socket of this.sockets) {
        if (notice) socket.send(JSON.stringify(problemOf(new InputError("The shell has ended.", notice))));
        socket.close(SHELL_ENDED);
      }
    });
  }

  /** Over SSH, because unlike a bare exec that ends the shell when the server goes. */
  static async open(learner: Learner, onEnd: () => void): Promise<Shell> {
    const client = await logIn(learner);
    const openedAt = learner.app.clock();
    const open = promisify<PseudoTtyOptions, ClientChannel>((window, done) => client.shell(window, done));
    const channel = await open({ term: "xterm-256color" }).catch((error) => {
      client.end();
      throw error;
    });
    channel
      .on("error", () => {})
      .on("close", () => {
        onEnd();
        client.end();
      });
    return new Shell(channel, () => noticeSince(learner.pod, openedAt));
  }

  attach(socket: WebSocket): void {
    clearTimeout(this.expiry);
    this.sockets.add(socket);
    socket.send(this.kept);
    socket.on("message", (data) => this.receive(socket, String(data)));
    socket.on("close", () => {
      this.sockets.delete(socket);
      this.resumeIfDrained();
      if (this.sockets.size === 0) this.expiry = setTimeout(() => this.channel.close(), UNWATCHED_LIFE_MS);
    });
  }

  private receive(socket: WebSocket, text: string): void {
    try {
      const message = messageSchema.parse(JSON.parse(text));
      if (!("input" in message)) this.channel.setWindow(message.rows, message.columns, 0, 0);
      else if (this.channel.writableLength < MAX_UNSENT_BYTES) this.channel.write(message.input);
    } catch {
      socket.terminate();
    }
  }

  private broadcast(chunk: Buffer): void {
    this.kept = Buffer.concat([this.kept, chunk]).subarray(-KEPT_BYTES);
    for (const socket of this.sockets) socket.send(chunk, () => this.resumeIfDrained());
    if (this.isCongested()) this.channel.pause();
  }

  private isCongested(): boolean {
    return [...this.sockets].some(({ bufferedAmount }) => bufferedAmount > MAX_UNSENT_BYTES);
  }

  private resumeIfDrained(): void {
    if (!this.isCongested()) this.channel.resume();
  }
}
