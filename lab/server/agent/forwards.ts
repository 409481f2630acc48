import { createServer, type Server, type Socket } from "node:net";
import { exec } from "../../app/exec.js";
import { Learner } from "../../app/learner.js";

async function joinToSshd({ app, id }: Learner, socket: Socket): Promise<void> {
  const sshd = await exec(new Learner(app, id), ["lab-pod", "serve"]);
  sshd.stderr.resume();
  sshd.stdout.pipe(socket).on("close", sshd.disconnect).pipe(sshd.stdin);
}

/** Stands in for a published port, on engines that have none. */
export class Forwards {
  private readonly servers = new Map<string, Server>();

  async keepOnly(learners: Learner[]): Promise<void> {
    const wanted = new Set<string>();
    for (const learner of learners) {
      const { pod } = learner;
      const port = pod.intact?.port;
      const engine = pod.intact && (await pod.engine().catch(() => undefined));
      if (engine?.publishesPorts !== false || port === undefined) continue;
      const key = `${port} ${pod.name}`;
      wanted.add(key);
      if (this.servers.has(key)) continue;
      const server = createServer({ noDelay: true }, (socket) =>
        joinToSshd(
          learner,
          socket.on("error", () => {}),
        ).catch(() => socket.destroy()),
      );
      // A busy port is tried again at the next look, and `lab up` reports the failing login.
      this.servers.set(key, server.on("error", () => this.servers.delete(key)).listen(port, "127.0.0.1"));
    }
    for (const [key, server] of this.servers) if (!wanted.has(key) && this.servers.delete(key)) server.close();
  }
}
