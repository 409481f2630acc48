import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { labHome } from "../home.js";
import { tryLock } from "../store/process-lock.js";

/** Until this process ends, no other serves the class. A second one would take over every pod's link. */
export function lockServer(): void {
  const release = tryLock(join(labHome(), "server.lock"));
  if (!release)
    throw new InputError(
      `Another \`lab class serve\` is running for ${labHome()}.`,
      "Use that one, or end it first. Another class needs another LAB_HOME.",
    );
  // This also keeps the lock from being collected as garbage.
  process.once("exit", release);
}
