import type { IncomingMessage } from "node:http";
import { availableParallelism } from "node:os";
import type { Readable } from "node:stream";
import type Docker from "dockerode";
import type { Progress } from "../../../common/progress.js";
import { writeTar } from "../../../common/workspace/archive.js";
import type { Workspace } from "../../../common/workspace/workspace.js";
import type { Sandbox } from "../../../grader/sandbox/sandbox.js";
import {
  type Engine,
  type Image,
  type PodAddress,
  type PodProcess,
  type PodSpec,
  type PodState,
  SSH_PORT,
  type TerminalSize,
} from "../engine.js";
import { unpack } from "../unpack.js";
import { confinementOn } from "./confinement.js";
import type { Endpoint } from "./discovery.js";
import { EMBEDDED_HOST } from "./embedded.js";
import { explaining, ignoring } from "./errors.js";
import { execIn } from "./exec.js";
import { buildImage, findImage } from "./image.js";
import { isPlain } from "./plain.js";
import { openSandbox, sweepSandboxes } from "./sandbox.js";
import { withTopFolder } from "./top-folder.js";

const NETWORK = "lab-pods";
const PORT_KEY = `${SSH_PORT}/tcp`;
const ARCHIVE_DEADLINE_MS = 5 * 60_000;

/** Podman leaves the leading slash out of some answers. */
const nameOf = (names: string[]): string => names[0]?.replace(/^\//, "") ?? "";

/** Whether a pause explains this refusal. Docker says so, but Podman has to be asked. */
async function isPaused(container: Docker.Container, { message }: Error): Promise<boolean> {
  return /state improper/.test(message) ? (await container.inspect()).State.Paused : /paused/.test(message);
}

export class DockerEngine implements Engine {
  readonly publishesPorts = true;
  readonly rationsSandboxes = false;
  private readonly docker: Docker;
  private sweeping?: Promise<void>;

  constructor(private readonly endpoint: Endpoint) {
    this.docker = endpoint.docker;
  }

  async describe(): Promise<string> {
    const { Version } = await this.docker.version().catch(explaining("give its version"));
    const { host, podman } = this.endpoint;
    return `${podman ? "Podman" : "Docker"} ${Version} at ${host}${host === EMBEDDED_HOST ? " (embedded)" : ""}`;
  }

  findImage(packages: string[]): Promise<Image | undefined> {
    return findImage(this.docker, packages).catch(explaining("look for the image"));
  }

  async provideImage(packages: string[], progress: Progress): Promise<Image> {
    return (
      (await this.findImage(packages)) ??
      buildImage(this.endpoint, packages, progress).catch(explaining("build the image"))
    );
  }

  async find(id: string): Promise<PodState | undefined> {
    const found = await this.docker
      .getContainer(id)
      .inspect()
      .catch(ignoring(404))
      .catch(explaining("look for the pod"));
    // A crash during a snapshot can leave the pod paused.
    return (
      found && {
        running: found.State.Running && !found.State.Paused,
        imageIdentity: found.Image,
        port: Number(found.HostConfig.PortBindings?.[PORT_KEY]?.[0]?.HostPort) || undefined,
        root: found.Config.Env?.find((each) => each.startsWith("LAB_WORKSPACE="))?.split("=")[1],
      }
    );
  }

  async list(prefix: string): Promise<Map<string, boolean>> {
    const found = await this.docker
      .listContainers({ all: true, filters: { name: [prefix] } })
      .catch(explaining("list the pods"));
    const pods = found.map(({ Names, State }): [string, boolean] => [nameOf(Names), State === "running"]);
    return new Map(pods.filter(([id]) => id.startsWith(prefix)));
  }

  async create({ id, root }: PodAddress, { image, port }: PodSpec): Promise<void> {
    const network =
      port === undefined
        ? { NetworkMode: "none" }
        : await this.published(port).catch(explaining("make the pods' network"));
    await this.docker
      .createContainer({
        name: id,
        Image: image.reference,
        Hostname: "lab",
        Env: [`LAB_WORKSPACE=${root}`],
        // Even the network "none" takes Docker half of a start to set up. Without it the pod has its loopback still.
        NetworkDisabled: port === undefined,
        HostConfig: {
          ...confinementOn(this.endpoint),
          ...network,
          Mounts: [{ Type: "volume", Source: id, Target: root }],
          LogConfig: { Type: "json-file", Config: { "max-size": "1m" } },
        },
      })
      .catch(explaining("create the pod"));
  }

  async renew(
    pod: PodAddress,
    spec: PodSpec,
    workspace: Workspace,
    signal?: Pick<AbortSignal, "throwIfAborted">,
  ): Promise<void> {
    signal?.throwIfAborted();
    await this.remove(pod.id, { workspace: false });
    signal?.throwIfAborted();
    await this.removeVolume(pod.id);
    signal?.throwIfAborted();
    await this.create(pod, spec);
    signal?.throwIfAborted();
    if (isPlain(workspace)) {
      const container = this.docker.getContainer(pod.id);
      await container.putArchive(writeTar(workspace), { path: pod.root }).catch(explaining("write the workspace"));
      return;
    }
    await this.start(pod.id);
    signal?.throwIfAborted();
    await unpack(this, pod, workspace);
  }

  async start(id: string): Promise<void> {
    const container = this.docker.getContainer(id);
    await container
      .start()
      .catch(async (error) => ((await isPaused(container, error)) ? container.unpause() : ignoring(304)(error)))
      .catch(explaining("start the pod"));
  }

  async stop(id: string): Promise<void> {
    const container = this.docker.getContainer(id);
    const stop = (): Promise<unknown> => container.stop({ t: 1 }).catch(ignoring(304, 404));
    // Podman will not stop a paused pod.
    await stop()
      .catch(async (error) =>
        (await isPaused(container, error)) ? container.unpause().then(stop) : Promise.reject(error),
      )
      .catch(explaining("stop the pod"));
  }

  async remove(id: string, { workspace }: { workspace: boolean }): Promise<void> {
    const container = this.docker.getContainer(id);
    // After a crash, the engine may still be carrying out the same request.
    const removed = (error: unknown): Promise<unknown> =>
      ignoring(404, 409)(error) ?? container.wait({ condition: "removed" }).catch(ignoring(404));
    await container.remove({ force: true }).catch(removed).catch(explaining("remove the pod"));
    if (workspace) await this.removeVolume(id);
  }

  exec(id: string, command: string[], terminal?: TerminalSize): Promise<PodProcess> {
    return execIn(this.docker.getContainer(id), command, terminal).catch(explaining("run a command in the pod"));
  }

  async diskUsage(prefix: string): Promise<Map<string, number>> {
    type Usage = { Containers?: { Names: string[]; SizeRw?: number }[]; Volumes?: Docker.VolumeInspectInfo[] };
    // Refused while another client is asking the same, or a pod vanishes meanwhile; the next look will tell.
    const { Containers, Volumes }: Usage =
      (await this.docker.df().catch(ignoring(409, 500)).catch(explaining("measure the pods"))) ?? {};
    const workspaces = new Map(Volumes?.map(({ Name, UsageData }) => [Name, UsageData?.Size ?? 0]));
    const pods = Containers?.map(({ Names, SizeRw = 0 }) => ({ id: nameOf(Names), SizeRw })) ?? [];
    return new Map(
      pods.filter(({ id }) => id.startsWith(prefix)).map(({ id, SizeRw }) => [id, SizeRw + (workspaces.get(id) ?? 0)]),
    );
  }

  async hasWorkspace(id: string): Promise<boolean> {
    return (
      (await this.docker.getVolume(id).inspect().catch(ignoring(404)).catch(explaining("look for the workspace"))) !==
      undefined
    );
  }

  async readWorkspace<Result>(
    { id, root }: PodAddress,
    read: (tar: Readable) => Promise<Result>,
    still = false,
  ): Promise<Result> {
    const container = this.docker.getContainer(id);
    const paused =
      still &&
      (await container
        .pause()
        .then(() => true, ignoring(409, 500))
        .catch(explaining("pause the pod")));
    let tar: IncomingMessage | undefined;
    try {
      const options = { path: `${root}/.`, abortSignal: AbortSignal.timeout(ARCHIVE_DEADLINE_MS) };
      tar = (await container.getArchive(options).catch(explaining("read the workspace"))) as IncomingMessage;
      return await read(this.endpoint.podman ? withTopFolder(tar) : tar);
    } finally {
      // An unread archive keeps the container locked.
      tar?.destroy();
      if (paused) await container.unpause().catch(explaining("let the pod go on"));
    }
  }

  async openSandbox(image: Image, background = false): Promise<Sandbox> {
    // Housekeeping: should it fail, the next command sweeps.
    this.sweeping ??= sweepSandboxes(this.docker).catch(() => {});
    const [sandbox] = await Promise.all([
      openSandbox(this.endpoint, image, background).catch(explaining("start a sandbox")),
      this.sweeping,
    ]);
    return sandbox;
  }

  async capacity(): Promise<number> {
    if (this.endpoint.host === EMBEDDED_HOST) return availableParallelism();
    return (await this.docker.info().catch(explaining("count its cores"))).NCPU;
  }

  private async removeVolume(id: string): Promise<void> {
    await this.docker.getVolume(id).remove().catch(ignoring(404)).catch(explaining("remove the workspace"));
  }

  /** The embedded engine has no default bridge, and a port can only be published from a bridge. */
  private async published(port: number): Promise<Docker.HostConfig> {
    const PortBindings = { [PORT_KEY]: [{ HostIp: "127.0.0.1", HostPort: String(port) }] };
    if (!(await this.docker.getNetwork(NETWORK).inspect().catch(ignoring(404)))) {
      const Options: Record<string, string> =
        this.endpoint.host === EMBEDDED_HOST ? { "com.docker.network.bridge.name": NETWORK } : {};
      await this.docker.createNetwork({ Name: NETWORK, CheckDuplicate: true, Options }).catch(ignoring(403, 409));
    }
    return { NetworkMode: NETWORK, PortBindings };
  }
}
