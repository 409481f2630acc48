import { oneLine } from "../../../common/text.js";
import { assignmentNamed } from "../../model/assignment.js";
import { startClassServer } from "../../server/class-server.js";
import { hasPostQuantumKeyExchange } from "../../server/gateway/gateway.js";
import { outliveStrayErrors } from "../../server/log.js";
import { lockServer } from "../../server/server-lock.js";
import type { AddressOptions } from "../../server/web-address.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";

const NO_POST_QUANTUM_NOTE = `
OpenSSH 10.1 and later warn that this server has no post-quantum key exchange.
To get one, run lab on Node 24.7 or later. To silence the warning, add -o WarnWeakCrypto=no to the ssh line.
`;

export async function run(host: Host, options: AddressOptions & { port: number; reason?: string }): Promise<never> {
  const course = openClass(host);
  lockServer();
  await course.engine();
  const server = await startClassServer(course, options, host.interruption());
  outliveStrayErrors();
  const { host: sshHost, sshPort, url } = course.settings().address;
  host.terminal.out(`Serving ${oneLine(course.settings().syllabus.title) || assignmentNamed(course).name}, until Ctrl-C.

  Your board:  ${server.boardLink}
  Learners:    ssh -p ${sshPort} ID@${sshHost}, or their link to ${url}
  Hand out:    lab class export --format logins
${hasPostQuantumKeyExchange() ? "" : NO_POST_QUANTUM_NOTE}`);
  await server.run();
  process.exit(0);
}
