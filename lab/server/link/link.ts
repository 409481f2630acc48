import { debugError } from "../../../common/debug.js";
import { InputError } from "../../../common/errors.js";
import { t } from "../../../common/language/message.js";
import type { PodProcess } from "../../engines/engine.js";
import { machineId } from "../../engines/machines.js";
import type { Attempt } from "../../model/attempt.js";
import { speaking } from "../../terminal/speaking.js";
import { reportError } from "../../terminal/terminal.js";
import { RateLimit } from "../rate-limit.js";
import { Hops } from "./hop.js";
import { type Answer, answer, reporting, terminalFor } from "./request.js";

const MAX_LINE_CHARACTERS = 8192;
const MAX_UNSENT_BYTES = 4 << 20;
const MAX_OPEN_REQUESTS = 6;
const MAX_REQUESTS_PER_MINUTE = 120;
const READY_DEADLINE_MS = 10_000;
const POD_RELAY = ["lab-relay"];
const MACHINE_RELAY = ["/usr/bin/python3", "-IS", "/opt/lab/client/relay.py"];

/** The host's end of a pod's or a machine's relay. That is the learner's, so all that it sends is bounded. */
export class Link {
  readonly ready: Promise<void>;
  readonly closed: Promise<unknown>;
  private readonly open = new Map<string, AbortController>();
  private readonly hops = new Hops();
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
    const hop = /^hop (\d{1,10})$/.exec(message)?.[1];
    // Hops have a limit of their own.
    const isCrowded = !hop && this.open.size - this.hops.count >= MAX_OPEN_REQUESTS;
    this.open.set(client, request);
    // The pod's record may be damaged, or its exercise gone from the course. The client must hear of that too.
    const exit = await reporting(this.name, terminal, request.signal, async (): Promise<number> => {
      const isAllowed = !isCrowded && (await this.requests.take(""));
      const attempt = this.openAttempt(this.name);
      if (isAllowed && hop) return this.hops.carry(attempt, hop).then(() => 0);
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

/** At most one link to each pod, by name, and one to the machine on which its learner logs in. */
export class Links {
  private readonly pods = new Map<string, Promise<Link>>();
  private readonly machines = new Map<string, Promise<Link>>();
  /** The `login` of each linked pod's exercise, which takes too long to read at each look. */
  private readonly logins = new Map<string, string | undefined>();

  constructor(private readonly openAttempt: (name: string) => Attempt) {}

  /**
   * Resolves to whether the pod's link is up. It cannot be while the pod is stopped.
   * `isAsked` says that a person waits for it, whose exercise may have changed.
   */
  async ensure(name: string, isAsked = false): Promise<boolean> {
    const isNew = !this.pods.has(name);
    if (!(await this.provide(this.pods, name))) return false;
    if (isNew || isAsked) await this.readLogin(name).catch(debugError);
    const login = this.logins.get(name);
    // The machine's `lab` waits for it, so a broken machine need hold nothing else up.
    if (login) void this.provide(this.machines, name, login);
    return true;
  }

  async keepOnly(names: string[]): Promise<void> {
    const unwanted = [...this.pods, ...this.machines].filter(([name]) => !names.includes(name));
    await Promise.allSettled(unwanted.map(async ([, link]) => (await link).close()));
  }

  private async readLogin(name: string): Promise<void> {
    const [before, { login }] = [this.logins.get(name), this.openAttempt(name).exercise()];
    this.logins.set(name, login);
    if (login !== before) (await this.machines.get(name))?.close();
  }

  private async provide(links: Map<string, Promise<Link>>, name: string, machine?: string): Promise<boolean> {
    const link = links.get(name) ?? this.connect(name, machine, () => links.delete(name));
    links.set(name, link);
    try {
      await (await link).ready;
      return links.has(name);
    } catch {
      links.delete(name);
      return false;
    }
  }

  private async connect(name: string, machine: string | undefined, onClose: () => void): Promise<Link> {
    const { pod } = this.openAttempt(name);
    const engine = await pod.engine();
    const relay = machine ? engine.exec(machineId(pod.id, machine), MACHINE_RELAY) : engine.exec(pod.id, POD_RELAY);
    const link = new Link(await relay, name, this.openAttempt);
    void link.closed.then(onClose);
    return link;
  }
}
