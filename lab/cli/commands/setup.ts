import { SystemError } from "../../../common/errors.js";
import { listed } from "../../../common/text.js";
import {
  BOOTSTRAPPED_BASE,
  bootstrapBase,
  hasImage,
  missingBootstrapPackages,
} from "../../engines/docker/base-image.js";
import { type Endpoint, NoEngine, reach } from "../../engines/docker/client.js";
import { findDocker } from "../../engines/docker/discovery.js";
import { EMBEDDED_DATA, EMBEDDED_HOST, installEmbedded, missingEnginePackages } from "../../engines/docker/embedded.js";
import { DockerEngine } from "../../engines/docker/engine.js";
import { installPackages, isDebianLike, isRoot } from "../../engines/docker/privileged.js";
import { settleOn } from "../../engines/docker/residence.js";
import { NO_NEEDS } from "../../engines/engine.js";
import type { Host } from "../host.js";
import { confirm } from "../terminal.js";

async function askConsent(host: Host, action: string, yes: boolean | undefined): Promise<void> {
  const unasked = yes || (isRoot() && !host.streams.stdin.isTTY);
  if (unasked) host.terminal.progress.step(`lab will now ${action}.`);
  await confirm(host, `May lab ${action}?`, unasked);
}

async function provideEngine(host: Host, yes: boolean | undefined): Promise<Endpoint> {
  try {
    return await findDocker();
  } catch (error) {
    if (!(error instanceof NoEngine)) throw error;
    if (!isDebianLike())
      throw new SystemError(
        error.message,
        "Install and start Docker Desktop (macOS, Windows) or Docker Engine (Linux), then run `lab setup` again.",
      );
    host.terminal.progress.step(error.message);
  }
  const packages = [...missingEnginePackages(), ...missingBootstrapPackages()];
  const install = packages.length > 0 ? `install ${listed(packages)} with apt, and ` : "";
  await askConsent(host, `${install}run a private Docker engine as root, with its data in ${EMBEDDED_DATA}`, yes);
  await installEmbedded(packages, host.terminal.progress);
  settleOn("embedded");
  return reach({ host: EMBEDDED_HOST });
}

async function provideBase(host: Host, { docker }: Endpoint, yes: boolean | undefined): Promise<void> {
  if (await hasImage(docker, BOOTSTRAPPED_BASE)) return;
  const packages = missingBootstrapPackages();
  if (packages.length > 0) {
    if (!isDebianLike())
      throw new SystemError("--bootstrap needs Debian or Ubuntu.", "Leave it out, and the base image is pulled.");
    await askConsent(host, `install ${listed(packages)} with apt`, yes);
    await installPackages(packages, host.terminal.progress);
  }
  await bootstrapBase(docker, host.terminal.progress);
}

export async function run(host: Host, { yes, bootstrap }: { yes?: boolean; bootstrap?: boolean }): Promise<void> {
  const endpoint = await provideEngine(host, yes);
  if (bootstrap) await provideBase(host, endpoint, yes);
  const engine = new DockerEngine(endpoint);
  const image = await engine.provideImage(NO_NEEDS, host.terminal.progress);
  host.terminal.out(`Ready: ${await engine.describe()}, with the image ${image.reference}.\n`);
}
