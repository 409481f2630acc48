import { InputError } from "../../../common/errors.js";
import { t } from "../../../common/language/message.js";
import type { PodProcess } from "../../engines/engine.js";
import type { Attempt } from "../../model/attempt.js";
import { speaking } from "../../terminal/speaking.js";
import { reportError } from "../../terminal/terminal.js";
import { RateLimit } from "../rate-limit.js";
import { type Answer, answer, reporting, terminalFor } from "./request.js";

const MAX_LINE_CHARACTERS = 8192;
const MAX_UNSENT_BYTES = 4 << 20;
const MAX_OPEN_REQUESTS = 6;
const MAX_REQUESTS_PER_MINUTE = 120;
const READY_DEADLINE_MS = 10_000;

/** The host's end of one pod's relay. The pod is the learner's, so all that it sends is bounded. */
export class Link {
  readonly ready: Promise<void>;
  readonly closed: Promise<unknown>;
  private readonly open = new Map<string, AbortController>();
  private readonly requests = new RateLimit(MAX_REQUESTS_PER_MINUTE);
  // A request and its client's leaving are a line each. Far past the rate, the relay is not ours.
  private readonly lines = new RateLimit(4 * MAX_REQUESTS_PER_MINUTE);

  constructor(
    private readonly relay: PodProcess,
    private readonly name: string,
    /** Called for each request, since an exercise may be edited while the link is up. */
    private readonly openAttempt: (name: string) => Attempt,
  ) {
    this.closed = relay.exitCode.then(() => {
      for (const request of this.open.values()) request.abort();
    });
    this.ready = new Promise((resolve) => {
      relay.stdout.once("data", () => resolve());
      void this.closed.then(() => resolve());
      setTimeout(resolve, READY_DEADLINE_MS).unref();
    });
    let unread = "";
    relay.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = (unread + chunk).split("\n");
      unread = lines.pop() ?? "";
      if (unread.length > MAX_LINE_CHARACTERS) this.close();
      for (const line of lines) void this.receive(line);
    });
    relay.stderr.on("data", () => this.close());
  }

  close(): void {
    this.relay.disconnect();
  }

  private async receive(line: string): Promise<void> {
    const [, client, message] = /^([1-9]\d{0,9}) (.*)$/s.exec(line) ?? [];
    if (!(await this.lines.take(""))) this.close();
    else if (client && !message) this.open.get(client)?.abort();
    else if (client && message && !this.open.has(client)) void this.serve(client, message);
  }

  private async serve(client: string, message: string): Promise<void> {
    const send = (reply: Answer): void => {
      if (this.relay.stdin.writableLength > MAX_UNSENT_BYTES) this.close();
      else if (this.relay.stdin.writable) this.relay.stdin.write(`${client} ${JSON.stringify(reply)}\n`);
    };
    const terminal = terminalFor(send);
    const request = new AbortController();
    const isCrowded = this.open.size >= MAX_OPEN_REQUESTS;
    this.open.set(client, request);
    // The pod's record may be damaged, or its exercise gone from the course. The client must hear of that too.
    const exit = await reporting(this.name, terminal, request.signal, async () => {
      const isAllowed = !isCrowded && (await this.requests.take(""));
      const attempt = this.openAttempt(this.name);
      if (isAllowed) return answer(attempt, message, terminal, request.signal);
      const cause = t("A pod may run {atOnce} lab commands at once, and {count} a minute.", {
        atOnce: MAX_OPEN_REQUESTS,
        count: MAX_REQUESTS_PER_MINUTE,
      });
      const refusal = new InputError(cause, t("Wait for the others to end."));
      return reportError(refusal, speaking(terminal, attempt, { locale: [] }));
    });
    send({ exit });
    this.open.delete(client);
  }
}

/** At most one link to each pod, by name. */
export class Links {
  private readonly links = new Map<string, Promise<Link>>();

  constructor(private readonly openAttempt: (name: string) => Attempt) {}

  /** Resolves to whether the link is up. It cannot be while the pod is stopped. */
  async ensure(name: string): Promise<boolean> {
    const link = this.links.get(name) ?? this.connect(name);
    this.links.set(name, link);
    try {
      await (await link).ready;
      return this.links.has(name);
    } catch {
      this.links.delete(name);
      return false;
    }
  }

  async keepOnly(names: string[]): Promise<void> {
    const unwanted = [...this.links].filter(([name]) => !names.includes(name));
    await Promise.allSettled(unwanted.map(async ([, link]) => (await link).close()));
  }

  private async connect(name: string): Promise<Link> {
    const { pod } = this.openAttempt(name);
    const link = new Link(await (await pod.engine()).exec(pod.id, ["lab-relay"]), name, this.openAttempt);
    void link.closed.then(() => this.links.delete(name));
    return link;
  }
}
