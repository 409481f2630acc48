// Connections to a port of a pod or a machine. They go over an exec, and so need no network.

import { once } from "node:events";
import { Duplex } from "node:stream";
import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { POD_HOST, type Port } from "../../common/port.js";
import type { PodProcess } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";
import { exec, execOnMachine } from "./exec.js";
import { isMachineRunning } from "./machines.js";

/** Prints one byte once it is connected, and then carries both ways until either side ends. */
const RELAY = `
import os, socket, sys, threading
for host in ("127.0.0.1", "::1", socket.gethostname()):
    try:
        peer = socket.create_connection((host, int(sys.argv[1])), 3)
        break
    except OSError:
        pass
else:
    sys.exit(1)
peer.settimeout(None)
def send():
    try:
        while data := os.read(0, 65536):
            peer.sendall(data)
        os._exit(0)
    except OSError:
        pass
threading.Thread(target=send, daemon=True).start()
data = b"+"
while data:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
    data = peer.recv(65536)
`;

async function startRelay(attempt: Attempt, { host, port }: Port): Promise<PodProcess> {
  const command = ["python3", "-I", "-S", "-c", RELAY, String(port)];
  if (host === POD_HOST) return exec(attempt, command);
  return execOnMachine(attempt, host, command).catch(async (error) => {
    if (await isMachineRunning(attempt, host)) throw error;
    throw new InputError(t("The machine {host} is stopped.", { host }), t("Open its terminal to start it."));
  });
}

/** From inside the pod or machine itself, so a server that listens only on its loopback is reached too. */
export async function connectToPort(attempt: Attempt, target: Port, signal: AbortSignal): Promise<Duplex> {
  const { stdin, stdout, stderr, exitCode, disconnect } = await startRelay(attempt, target);
  stderr.resume();
  try {
    await Promise.race([once(stdout, "readable", { signal }), exitCode]);
    if (stdout.read(1) === null)
      throw new InputError(
        t("Nothing listens on port {port} of {host}.", { host: target.host, port: String(target.port) }),
        t("Start the server there, or choose the port that it uses."),
      );
  } catch (error) {
    disconnect();
    throw error;
  }
  const connection = Duplex.from({ readable: stdout, writable: stdin });
  return connection
    .on("end", () => connection.destroy())
    .on("error", () => {})
    .on("close", disconnect);
}
