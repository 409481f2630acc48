import { once } from "node:events";
import type { Server } from "node:net";
import { codeOf, InputError } from "../../common/errors.js";

/** `flag` is the option that chooses another port. */
export async function listen(server: Server, host: string, port: number, flag: string): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE")
      throw new InputError(
        `Port ${port} of ${host} is in use.`,
        `Stop what is using it, or choose another with ${flag}.`,
      );
    throw new InputError(
      `Cannot listen on ${host}, port ${port} (${codeOf(error)}).`,
      `Give --host an address of this machine, and ${flag} a port above 1023.`,
    );
  }
}
