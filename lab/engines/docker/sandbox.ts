import { hostname } from "node:os";
import type { Duplex } from "node:stream";
import type Docker from "dockerode";
import { codeOf } from "../../../common/errors.js";
import { RUNNER_COMMAND, type Sandbox, WRITABLE_FOLDERS } from "../../../grader/sandbox/sandbox.js";
import { logUpgrade } from "../call-log.js";
import { type Image, SANDBOX_FOLDER_MEGABYTES } from "../engine.js";
import { confinementOn } from "./confinement.js";
import type { Endpoint } from "./discovery.js";
import { ignoring } from "./errors.js";
import { splitOutput } from "./streams.js";

const HOST_LABEL = "lab.sandbox.host";
const PID_LABEL = "lab.sandbox.pid";
/** Against the 1,024 of every other container. */
const BACKGROUND_CPU_SHARES = 128;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** A running sandbox ends with its owner. One whose owner died before starting it has to be swept. */
export async function sweepSandboxes(docker: Docker): Promise<void> {
  const sandboxes = await docker.listContainers({ all: true, filters: { label: [`${HOST_LABEL}=${hostname()}`] } });
  const orphans = sandboxes.filter(({ Labels }) => !isAlive(Number(Labels[PID_LABEL])));
  await Promise.all(orphans.map(({ Id }) => docker.getContainer(Id).remove({ force: true }).catch(ignoring(404, 409))));
}

export async function openSandbox(endpoint: Endpoint, image: Image, background: boolean): Promise<Sandbox> {
  const container = await endpoint.docker.createContainer({
    Image: image.identity,
    Cmd: RUNNER_COMMAND,
    Hostname: "lab",
    Labels: { [HOST_LABEL]: hostname(), [PID_LABEL]: String(process.pid) },
    OpenStdin: true,
    StdinOnce: true,
    HostConfig: {
      ...confinementOn(endpoint),
      CpuShares: background ? BACKGROUND_CPU_SHARES : undefined,
      AutoRemove: true,
      NetworkMode: "none",
      ReadonlyRootfs: true,
      Tmpfs: Object.fromEntries(
        WRITABLE_FOLDERS.map((folder) => [folder, `rw,exec,size=${SANDBOX_FOLDER_MEGABYTES}m`]),
      ),
      LogConfig: { Type: "none", Config: {} },
    },
  });
  let connection: Duplex | undefined;
  const dispose = async (): Promise<void> => {
    await container
      .remove({ force: true })
      .catch((error) => ignoring(404, 409)(error) ?? container.wait({ condition: "removed" }).catch(ignoring(404)))
      .finally(() => connection?.destroy());
  };
  try {
    const options = { hijack: true, stream: true, stdin: true, stdout: true, stderr: true };
    connection = (await logUpgrade("POST", `/containers/${container.id}/attach`, container.attach(options))) as Duplex;
    const { stdout, stderr } = splitOutput(connection, false);
    await container.start();
    return { stdin: connection, stdout, stderr, dispose };
  } catch (error) {
    await dispose().catch(() => {});
    throw error;
  }
}
