import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import ssh2 from "ssh2";
import { InputError } from "../../../common/errors.js";
import type { Classroom } from "../../app/class/classroom.js";
import { labHome } from "../../pods/home.js";
import { provideKey } from "../../pods/login.js";
import type { Pod } from "../../pods/pod.js";
import { Throttle } from "../rate-limit.js";
import { relayChannels } from "./channels.js";
import { checkCredentials, type Pass } from "./credentials.js";
import { connectUpstream } from "./upstream.js";

const FAILURES_PER_MINUTE = { name: 10, address: 300 };
const MAX_ATTEMPTS_PER_CONNECTION = 20;
const MAX_CONNECTIONS_PER_LEARNER = 20;
const MAX_CONNECTIONS = 10_000;
const LOGIN_DEADLINE_MS = 120_000;
const TIME_TO_READ_REFUSAL_MS = 3000;
const RECHECK_MS = 2000;

export const gatewayKey = (): ReturnType<typeof provideKey> => provideKey(join(labHome(), "gateway_key"));

/** Routes `ssh LEARNER@host` to that learner's pod. */
export class Gateway {
  readonly server: Server;
  private readonly hostKey = gatewayKey().privateKey;
  // A whole room can share one address, so most of the counting is by name.
  private readonly byName = new Throttle(FAILURES_PER_MINUTE.name);
  private readonly byAddress = new Throttle(FAILURES_PER_MINUTE.address);
  private readonly connections = new Map<string, number>();

  constructor(
    private readonly classroom: Classroom,
    private readonly wake: (id: string) => Promise<Pod>,
  ) {
    this.server = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 }, (socket) =>
      this.accept(socket),
    );
    this.server.maxConnections = MAX_CONNECTIONS;
  }

  private accept(socket: Socket): void {
    const address = socket.remoteAddress ?? "";
    const deadline = setTimeout(() => socket.destroy(), LOGIN_DEADLINE_MS);
    socket.on("error", () => {}).on("close", () => clearTimeout(deadline));
    const onConnection = (connection: ssh2.Connection): void => {
      connection.on("error", () => socket.destroy());
      this.authenticate(connection, address, (pass) => {
        clearTimeout(deadline);
        this.serve(connection, pass);
      });
    };
    new ssh2.Server({ hostKeys: [this.hostKey] }, onConnection).injectSocket(socket);
  }

  private authenticate(connection: ssh2.Connection, address: string, onPass: (pass: Pass) => void): void {
    let attempts = 0;
    let keyRefused = false;
    connection.on("authentication", (attempt) => {
      const name = `${address} ${this.classroom.find(attempt.username)?.id ?? attempt.username.slice(0, 100)}`;
      if (++attempts > MAX_ATTEMPTS_PER_CONNECTION || this.byName.isSpent(name) || this.byAddress.isSpent(address))
        return connection.end();
      const pass = checkCredentials(this.classroom, attempt);
      if (pass) {
        if (pass !== "offered") onPass(pass);
        return attempt.accept();
      }
      const fail = (): void => {
        this.byName.count(name);
        this.byAddress.count(address);
      };
      // Clients offer every key they have before a password, so keys count only if nothing follows that works.
      if (attempt.method === "password") fail();
      else if (attempt.method === "publickey" && !keyRefused) {
        keyRefused = true;
        connection.once("close", fail).once("ready", () => connection.off("close", fail));
      }
      attempt.reject(["publickey", "password"]);
    });
  }

  private serve(connection: ssh2.Connection, { id, isValid }: Pass): void {
    const count = (change: number): number =>
      this.connections.set(id, (this.connections.get(id) ?? 0) + change).get(id) ?? 0;
    const tooMany = new InputError(`You have ${MAX_CONNECTIONS_PER_LEARNER} connections open.`, "Close one of them.");
    const upstream =
      count(1) > MAX_CONNECTIONS_PER_LEARNER ? Promise.reject(tooMany) : this.wake(id).then(connectUpstream);
    const recheck = setInterval(() => isValid() || connection.end(), RECHECK_MS);
    // A failure is told to the learner on the first channel that they open.
    const opened = upstream.catch(() => void setTimeout(() => connection.end(), TIME_TO_READ_REFUSAL_MS));
    void opened.then((client) => client?.on("close", () => connection.end()));
    connection.on("close", () => {
      count(-1);
      clearInterval(recheck);
      void opened.then((client) => client?.end());
    });
    relayChannels(connection, upstream);
  }
}
