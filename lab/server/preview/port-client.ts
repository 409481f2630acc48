import { once } from "node:events";
import { Agent, type IncomingMessage, type RequestOptions, request } from "node:http";
import type { Duplex } from "node:stream";
import { InputError, LabError } from "../../../common/errors.js";
import { t } from "../../../common/language/message.js";
import type { Port } from "../../../common/port.js";
import type { Attempt } from "../../model/attempt.js";
import { connectToPort } from "../../workspace/ports.js";

type Question = Pick<RequestOptions, "method" | "path" | "headers"> & { signal: AbortSignal };

/** Asks a learner's web server. It keeps its connections open, since each new one takes an exec. */
export class PortClient extends Agent {
  private isClosed = false;

  constructor(
    private readonly attempt: Attempt,
    private readonly target: Port,
  ) {
    super({ keepAlive: true });
  }

  async ask(question: Question, body: Buffer): Promise<IncomingMessage> {
    // Node keeps `signal` from an agent, and passes any other option on.
    const options = { ...question, agent: this, ending: question.signal };
    const asking = request(options).on("error", () => {});
    try {
      const [answer] = await once(asking.end(body), "response");
      return answer;
    } catch (error) {
      if (error instanceof LabError || question.signal.aborted) throw error;
      // A server may close a connection that was idle just as it is used again.
      if (asking.reusedSocket && question.method === "GET") return this.ask(question, body);
      throw new InputError(
        t("Port {port} of {host} does not answer in HTTP.", { host: this.target.host, port: String(this.target.port) }),
        t("Look at the server's log. Only plain HTTP can be shown, and not HTTPS."),
      );
    }
  }

  override createConnection(
    { ending }: RequestOptions & { ending: AbortSignal },
    done: (error: Error | null, connection?: Duplex) => void,
  ): undefined {
    connectToPort(this.attempt, this.target, ending).then((connection) => done(null, connection), done);
  }

  // These two would set options that only a TCP socket has.
  override keepSocketAlive(): boolean {
    return !this.isClosed;
  }
  override reuseSocket(): void {}

  override destroy(): void {
    this.isClosed = true;
    super.destroy();
  }
}
