import { join } from "node:path";
import { InputError } from "../../../common/errors.js";
import { oneLine } from "../../../common/text.js";
import { labHome } from "../../home.js";
import { assignmentNamed } from "../../model/assignment.js";
import { startClassServer } from "../../server/class-server.js";
import { hasPostQuantumKeyExchange } from "../../server/gateway/gateway.js";
import { outliveStrayErrors } from "../../server/log.js";
import type { AddressOptions } from "../../server/web-address.js";
import { tryLock } from "../../store/process-lock.js";
import { openClass } from "../app.js";
import type { Cli } from "../cli.js";

const NO_POST_QUANTUM_NOTE = `
OpenSSH 10.1 and later warn that this server has no post-quantum key exchange.
To get one, run lab on Node 24.7 or later. To silence the warning, add -o WarnWeakCrypto=no to the ssh line.
`;

/** Until this process ends, no other serves the class. A second one would take over every pod's link. */
function lockServer(): void {
  const release = tryLock(join(labHome(), "server.lock"));
  if (!release)
    throw new InputError(
      `Another \`lab class serve\` is running for ${labHome()}.`,
      "Use that one, or end it first. Another class needs another LAB_HOME.",
    );
  // This also keeps the lock from being collected as garbage.
  process.once("exit", release);
}

export async function run(cli: Cli, options: AddressOptions & { port: number; reason?: string }): Promise<never> {
  const course = openClass(cli);
  lockServer();
  await course.engine();
  const server = await startClassServer(course, options, cli.host.interruption());
  outliveStrayErrors();
  const { address, syllabus } = course.settings();
  const title = syllabus.single ? assignmentNamed(course).name : oneLine(syllabus.title);
  cli.terminal.out(`Serving ${title}, until Ctrl-C.

  Your board:  ${server.boardLink}
  Learners:    ssh -p ${address.sshPort} ID@${address.host}, or their link to ${address.url}
  Hand out:    lab class export --format logins
${hasPostQuantumKeyExchange() ? "" : NO_POST_QUANTUM_NOTE}`);
  await server.run();
  process.exit(0);
}
