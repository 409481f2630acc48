import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type Docker from "dockerode";
import { SystemError } from "../../../common/errors.js";
import type { Progress } from "../../../common/progress.js";
import { ignoring } from "./errors.js";
import { followJob } from "./job.js";
import { asRoot, hasProgram } from "./privileged.js";

export const BOOTSTRAPPED_BASE = "lab-base:trixie";
export const PULLED_BASE = "debian:13-slim";
const KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

export function missingBootstrapPackages(): string[] {
  return [
    ...(hasProgram("mmdebstrap") ? [] : ["mmdebstrap"]),
    ...(existsSync(KEYRING) ? [] : ["debian-archive-keyring"]),
  ];
}

export async function hasBootstrappedBase(docker: Docker): Promise<boolean> {
  return (await docker.getImage(BOOTSTRAPPED_BASE).inspect().catch(ignoring(404))) !== undefined;
}

/** Makes Debian 13 from its packages, for engines that reach no container registry. */
export async function bootstrapBase(docker: Docker, progress: Progress): Promise<void> {
  if (missingBootstrapPackages().length > 0) {
    throw new SystemError(
      "The base image is not made yet, and mmdebstrap is not installed.",
      "Run `lab setup --bootstrap`.",
    );
  }
  progress.step("Making the Debian 13 base image (about a minute)");
  const folder = await mkdtemp(join(tmpdir(), "lab-base-"));
  try {
    const archive = join(folder, "base.tar");
    const script = `umask 022 && exec mmdebstrap --variant=apt --keyring=${KEYRING} trixie "$0"`;
    await asRoot("make the base image", ["sh", "-c", script, archive], progress);
    const [repo, tag] = BOOTSTRAPPED_BASE.split(":");
    await followJob(docker, await docker.importImage(archive, { repo, tag }), progress, "import the base image");
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
