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
import type { Cli } from "../cli.js";

async function askConsent(cli: Cli, action: string): Promise<void> {
  const unasked = cli.options.yes || (isRoot() && !cli.host.streams.stdin.isTTY);
  if (unasked) cli.progress.step(`lab will now ${action}.`);
  else await cli.confirm(`May lab ${action}?`);
}

async function provideEngine(cli: Cli): Promise<Endpoint> {
  try {
    return await findDocker();
  } catch (error) {
    if (!(error instanceof NoEngine)) throw error;
    if (!isDebianLike())
      throw new SystemError(
        error.message,
        "Install and start Docker Desktop (macOS, Windows) or Docker Engine (Linux), then run `lab setup` again.",
      );
    cli.progress.step(error.message);
  }
  const packages = [...missingEnginePackages(), ...missingBootstrapPackages()];
  const install = packages.length > 0 ? `install ${listed(packages)} with apt, and ` : "";
  await askConsent(cli, `${install}run a private Docker engine as root, with its data in ${EMBEDDED_DATA}`);
  await installEmbedded(packages, cli.progress);
  settleOn("embedded");
  return reach({ host: EMBEDDED_HOST });
}

async function provideBase(cli: Cli, { docker }: Endpoint): Promise<void> {
  if (await hasImage(docker, BOOTSTRAPPED_BASE)) return;
  const packages = missingBootstrapPackages();
  if (packages.length > 0) {
    if (!isDebianLike())
      throw new SystemError("--bootstrap needs Debian or Ubuntu.", "Leave it out, and the base image is pulled.");
    await askConsent(cli, `install ${listed(packages)} with apt`);
    await installPackages(packages, cli.progress);
  }
  await bootstrapBase(docker, cli.progress);
}

export async function run(cli: Cli, { bootstrap }: { bootstrap?: boolean }): Promise<void> {
  const endpoint = await provideEngine(cli);
  if (bootstrap) await provideBase(cli, endpoint);
  const engine = new DockerEngine(endpoint);
  const image = await engine.provideImage(NO_NEEDS, cli.progress);
  cli.print(`Ready: ${await engine.describe()}, with the image ${image.reference}.`);
}
