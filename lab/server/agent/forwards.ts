import { createServer, type Server, type Socket } from "node:net";
import type { Attempt } from "../../model/attempt.js";
import { ownAttempt } from "../../model/open-attempt.js";
import { exec } from "../../workspace/exec.js";

async function joinToSshd({ app, id }: Attempt, socket: Socket): Promise<void> {
  const sshd = await exec(ownAttempt(app, id), ["lab-pod", "serve"]);
  sshd.stderr.resume();
  sshd.stdout.pipe(socket).on("close", sshd.disconnect).pipe(sshd.stdin);
}

/** Stands in for a published port, on engines that have none. */
export class Forwards {
  private readonly servers = new Map<string, Server>();

  async keepOnly(attempts: Attempt[]): Promise<void> {
    const wanted = new Set<string>();
    for (const attempt of attempts) {
      const { pod } = attempt;
      const port = attempt.findPodRecord()?.port;
      const engine = attempt.findPodRecord() && (await pod.engine().catch(() => undefined));
      if (engine?.publishesPorts !== false || port === undefined) continue;
      const key = `${port} ${pod.name}`;
      wanted.add(key);
      if (this.servers.has(key)) continue;
      const server = createServer({ noDelay: true }, (socket) =>
        joinToSshd(
          attempt,
          socket.on("error", () => {}),
        ).catch(() => socket.destroy()),
      );
      // A busy port is tried again at the next look, and `lab up` reports the failing login.
      this.servers.set(key, server.on("error", () => this.servers.delete(key)).listen(port, "127.0.0.1"));
    }
    for (const [key, server] of this.servers) if (!wanted.has(key) && this.servers.delete(key)) server.close();
  }
}
