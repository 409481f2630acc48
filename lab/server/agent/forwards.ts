import { createServer, type Server, type Socket } from "node:net";
import { ownAttempt } from "../../model/open-attempt.js";
import type { App } from "../../runtime/app.js";
import { exec } from "../../workspace/exec.js";

async function joinToSshd(app: App, name: string, socket: Socket): Promise<void> {
  socket.on("error", () => {});
  const sshd = await exec(ownAttempt(app, name), ["lab-pod", "serve"]);
  sshd.stderr.resume();
  sshd.stdout.pipe(socket).on("close", sshd.disconnect).pipe(sshd.stdin);
}

async function portToForward(app: App, name: string): Promise<number | undefined> {
  const attempt = ownAttempt(app, name);
  return (await attempt.pod.engine()).publishesPorts ? undefined : attempt.podRecord().port;
}

/** Stands in for a published port, on engines that have none. */
export class Forwards {
  private readonly servers = new Map<string, Server>();

  async keepOnly(app: App, names: string[]): Promise<void> {
    const wanted = new Set<string>();
    for (const name of names) {
      // A damaged record or a silent engine must not stop the agent.
      const port = await portToForward(app, name).catch(() => undefined);
      if (port === undefined) continue;
      const key = `${port} ${name}`;
      wanted.add(key);
      if (this.servers.has(key)) continue;
      const server = createServer({ noDelay: true }, (socket) =>
        joinToSshd(app, name, socket).catch(() => socket.destroy()),
      );
      // A busy port is tried again at the next look, and `lab up` reports the failing login.
      this.servers.set(key, server.on("error", () => this.servers.delete(key)).listen(port, "127.0.0.1"));
    }
    for (const [key, server] of this.servers) if (!wanted.has(key) && this.servers.delete(key)) server.close();
  }
}
