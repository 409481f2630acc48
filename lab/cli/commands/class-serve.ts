import { startClassServer } from "../../server/class-server.js";
import type { AddressOptions } from "../../server/web-address.js";
import { openClass } from "../class-output.js";
import { hostTerminal, interruption } from "../terminal.js";

export async function run(options: AddressOptions & { port: number }): Promise<never> {
  const classroom = openClass();
  const server = await startClassServer(classroom, options);
  const { host, sshPort, url } = classroom.settings.address;
  const signal = interruption();
  hostTerminal.out(`Serving ${classroom.exercise.name}, until Ctrl-C.

  Your board:  ${server.boardLink}
  Learners:    ssh -p ${sshPort} ID@${host}, or their link to ${url}
  Hand out:    lab class export --format logins
`);
  await server.run(signal);
  process.exit(0);
}
