import { Duplex } from "node:stream";
import ssh2 from "ssh2";
import { messageOf, SystemError } from "../../../common/errors.js";
import { keyFileOf, provideKey } from "../../pods/login.js";
import type { Pod } from "../../pods/pod.js";

const DEADLINE_MS = 20_000;

/** Logs in to an sshd started over an exec. That needs no network, and no host key to say whose pod it is. */
export async function connectUpstream(pod: Pod): Promise<ssh2.Client> {
  const { privateKey, publicKey } = provideKey(keyFileOf(pod));
  const sshd = await (await pod.engine()).exec(pod.id, ["lab-pod", "serve", publicKey]);
  sshd.stderr.resume();
  const client = new ssh2.Client().on("close", () => sshd.disconnect());
  const sock = Duplex.from({ readable: sshd.stdout, writable: sshd.stdin });
  void sshd.exitCode.then(() => sock.destroy());
  try {
    await new Promise<void>((resolve, reject) => {
      client
        .on("ready", resolve)
        .on("error", reject)
        .on("close", () => reject(new Error("it ended at once")));
      client.connect({
        sock,
        username: "root",
        privateKey,
        readyTimeout: DEADLINE_MS,
      });
    });
    return client;
  } catch (error) {
    sshd.disconnect();
    throw new SystemError(
      `The pod's sshd does not let you in: ${messageOf(error)}.`,
      "Ask your instructor to reset the pod and restore your work.",
    );
  }
}
