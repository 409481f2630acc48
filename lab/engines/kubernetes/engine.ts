import { randomBytes } from "node:crypto";
import type { Readable } from "node:stream";
import type { V1PersistentVolumeClaim } from "@kubernetes/client-node";
import pLimit from "p-limit";
import { SystemError } from "../../../common/errors.js";
import { BrokenArchive } from "../../../common/workspace/archive.js";
import type { Workspace } from "../../../common/workspace/workspace.js";
import type { Sandbox } from "../../../grader/sandbox/sandbox.js";
import { capture } from "../capture.js";
import type { EngineChoice } from "../connect.js";
import type { Engine, Image, PodAddress, PodProcess, PodSpec, PodState, TerminalSize } from "../engine.js";
import { recipeFor } from "../recipe.js";
import { unpack } from "../unpack.js";
import { type Cluster, call, ignoring, openCluster } from "./cluster.js";
import {
  learnerPod,
  MANAGED,
  ROLE_LABEL,
  readerPod,
  SPEC_ANNOTATION,
  type StoredSpec,
  sandboxPod,
  volumeClaimFor,
} from "./objects.js";
import { deletePod, dropIdlePolicy, isOver, isRunning, listPods, readPod, runPod, waitUntilGone } from "./pods.js";
import { openStream } from "./streams.js";

const CAPACITY_WITHOUT_QUOTA = 8;
const MEASURED_AT_ONCE = 8;
const ARCHIVE_DEADLINE_MS = 5 * 60_000;
const TAR_FILE_CHANGED = 1;

const uniqueName = (stem: string): string => `${stem}-${randomBytes(4).toString("hex")}`;

function specOf(volumeClaim: V1PersistentVolumeClaim | undefined): StoredSpec | undefined {
  const stored = volumeClaim?.metadata?.annotations?.[SPEC_ANNOTATION];
  return stored ? JSON.parse(stored) : undefined;
}

export class KubernetesEngine implements Engine {
  readonly publishesPorts = false;
  readonly rationsSandboxes = true;
  private readonly cluster: Cluster;

  constructor(private readonly choice: EngineChoice) {
    this.cluster = openCluster(choice.namespace);
  }

  async describe(): Promise<string> {
    await listPods(this.cluster);
    return `Kubernetes at ${this.cluster.config.getCurrentCluster()?.server}, in the namespace ${this.cluster.namespace}`;
  }

  /** Pulling is the cluster's job. A name without a tag gets the tag of this version's image. */
  async findImage(packages: string[]): Promise<Image> {
    const { image = "lab-pod" } = this.choice;
    const reference = /[:@][^/]*$/.test(image) ? image : `${image}:${recipeFor(packages).tag}`;
    return { reference, identity: reference };
  }

  provideImage(packages: string[]): Promise<Image> {
    return this.findImage(packages);
  }

  async find(id: string): Promise<PodState | undefined> {
    const [volumeClaim, pod] = await Promise.all([this.readVolumeClaim(id), readPod(this.cluster, id)]);
    const spec = specOf(volumeClaim);
    return spec && { running: isRunning(pod), imageIdentity: spec.image, port: spec.port, root: spec.root };
  }

  async list(prefix: string): Promise<Map<string, boolean>> {
    const { core, namespace } = this.cluster;
    const volumeClaims = await call("list the volume claims", () =>
      core.listNamespacedPersistentVolumeClaim({ namespace, labelSelector: MANAGED }),
    );
    const running = new Set((await listPods(this.cluster)).filter(isRunning).map(({ metadata }) => metadata?.name));
    const ids = volumeClaims.items.filter(specOf).map(({ metadata }) => metadata?.name ?? "");
    return new Map(ids.filter((id) => id.startsWith(prefix)).map((id) => [id, running.has(id)]));
  }

  async create({ id, root }: PodAddress, { image, port }: PodSpec): Promise<void> {
    const { core, namespace } = this.cluster;
    const spec = { image: image.reference, root, port };
    const body = volumeClaimFor(id, spec, this.choice.storageClass);
    const made = await call("create the volume claim", () =>
      core.createNamespacedPersistentVolumeClaim({ namespace, body }),
    ).catch(ignoring(409));
    if (made) return;
    const volumeClaim = await this.readVolumeClaim(id);
    const wrongClass =
      volumeClaim?.status?.phase === "Pending" &&
      this.choice.storageClass !== undefined &&
      volumeClaim.spec?.storageClassName !== this.choice.storageClass;
    if (!wrongClass) return this.annotate(id, JSON.stringify(spec));
    // A volume claim that never bound holds nothing, and its class cannot be changed.
    await this.remove(id, { workspace: true });
    await this.create({ id, root }, { image, port });
  }

  /** The volume claim is emptied and kept, because a cluster without a provisioner could not replace it. */
  async renew(
    pod: PodAddress,
    spec: PodSpec,
    workspace: Workspace,
    signal?: Pick<AbortSignal, "throwIfAborted">,
  ): Promise<void> {
    signal?.throwIfAborted();
    await this.stop(pod.id);
    signal?.throwIfAborted();
    await this.create(pod, spec);
    signal?.throwIfAborted();
    await this.start(pod.id);
    signal?.throwIfAborted();
    await unpack(this, pod, workspace);
  }

  async start(id: string): Promise<void> {
    const found = await readPod(this.cluster, id);
    if (isRunning(found)) return;
    if (found && (isOver(found) || found.metadata?.deletionTimestamp)) await deletePod(this.cluster, id);
    await runPod(this.cluster, learnerPod(id, await this.requireSpec(id)));
  }

  stop(id: string): Promise<void> {
    return deletePod(this.cluster, id);
  }

  async remove(id: string, { workspace }: { workspace: boolean }): Promise<void> {
    const { core, namespace } = this.cluster;
    await this.stop(id);
    if (!workspace) return this.annotate(id, "");
    await this.sweep(id);
    await call("delete the volume claim", () =>
      core.deleteNamespacedPersistentVolumeClaim({ namespace, name: id }),
    ).catch(ignoring(404));
    await waitUntilGone(`the volume claim ${id}`, () => this.readVolumeClaim(id));
    await dropIdlePolicy(this.cluster);
  }

  exec(id: string, command: string[], terminal?: TerminalSize): Promise<PodProcess> {
    return openStream(this.cluster, id, terminal ? ["env", "TERM=xterm-256color", ...command] : command, terminal);
  }

  /** Workspaces only: the kubelet itself evicts a pod that writes too much elsewhere. */
  async diskUsage(prefix: string): Promise<Map<string, number>> {
    const ids = [...(await this.list(prefix))].filter(([, running]) => running).map(([id]) => id);
    const measure = async (id: string): Promise<[string, number]> => {
      const { stdout } = await capture(this, id, ["sh", "-c", 'du -sb "$LAB_WORKSPACE"']).catch(() => ({ stdout: "" }));
      return [id, Number.parseInt(stdout, 10) || 0];
    };
    return new Map(await pLimit(MEASURED_AT_ONCE).map(ids, measure));
  }

  async hasWorkspace(id: string): Promise<boolean> {
    return (await this.readVolumeClaim(id)) !== undefined;
  }

  /** Nothing can pause a pod. `still` reads from a pod of our own, in case the learner's is past running tar. */
  readWorkspace<Result>(
    { id, root }: PodAddress,
    read: (tar: Readable) => Promise<Result>,
    still = false,
  ): Promise<Result> {
    return this.withVolume(id, still, async (name) => {
      const tar = await this.exec(name, ["tar", "--create", "--format=gnu", "--directory", root, "."]);
      const timer = setTimeout(tar.disconnect, ARCHIVE_DEADLINE_MS);
      tar.stderr.resume();
      try {
        const result = await read(tar.stdout);
        if ((await tar.exitCode) > (still ? TAR_FILE_CHANGED : 0))
          throw new BrokenArchive("files changed while it was made");
        return result;
      } finally {
        clearTimeout(timer);
        tar.disconnect();
      }
    });
  }

  async openSandbox(image: Image): Promise<Sandbox> {
    const name = uniqueName("lab-sandbox");
    const remove = async (): Promise<void> => {
      await deletePod(this.cluster, name, { atOnce: true });
      await dropIdlePolicy(this.cluster);
    };
    try {
      await Promise.all([runPod(this.cluster, sandboxPod(name, image.reference)), this.sweep()]);
      const { stdin, stdout, stderr, disconnect } = await openStream(this.cluster, name);
      return { stdin, stdout, stderr, dispose: () => Promise.resolve(disconnect()).then(remove) };
    } catch (error) {
      await remove().catch(() => {});
      throw error;
    }
  }

  /** The operator sizes grading with a quota on pods that have a deadline. */
  async capacity(): Promise<number> {
    const { core, namespace } = this.cluster;
    const { items } = await call("read the quota", () => core.listNamespacedResourceQuota({ namespace }));
    const limits = items
      .filter(({ spec }) => spec?.scopes?.includes("Terminating"))
      .map(({ spec }) => Number(spec?.hard?.pods))
      .filter(Boolean);
    return limits.length > 0 ? Math.min(...limits) : CAPACITY_WITHOUT_QUOTA;
  }

  /** Removes what a crashed owner left: short-lived pods that are over, and any reader of `id`. */
  private async sweep(id?: string): Promise<void> {
    const pods = await listPods(this.cluster, `${MANAGED},${ROLE_LABEL}!=pod`);
    const left = pods.filter(
      (pod) => isOver(pod) || (id !== undefined && pod.spec?.volumes?.[0]?.persistentVolumeClaim?.claimName === id),
    );
    await Promise.all(left.map(({ metadata }) => deletePod(this.cluster, metadata?.name ?? "", { atOnce: true })));
  }

  private async withVolume<Result>(
    id: string,
    apart: boolean,
    work: (pod: string) => Promise<Result>,
  ): Promise<Result> {
    const pod = await readPod(this.cluster, id);
    if (isRunning(pod) && !apart) return work(id);
    const name = uniqueName(id);
    try {
      await runPod(this.cluster, readerPod(name, id, await this.requireSpec(id), pod?.spec?.nodeName));
      return await work(name);
    } finally {
      await deletePod(this.cluster, name);
    }
  }

  private readVolumeClaim(name: string): Promise<V1PersistentVolumeClaim | undefined> {
    const { core, namespace } = this.cluster;
    return call("read the volume claim", () => core.readNamespacedPersistentVolumeClaim({ namespace, name })).catch(
      ignoring(404),
    );
  }

  private async requireSpec(id: string): Promise<StoredSpec> {
    const spec = specOf(await this.readVolumeClaim(id));
    if (!spec)
      throw new SystemError(`The volume claim ${id} is gone.`, "`lab up` makes a new one, from the newest snapshot.");
    return spec;
  }

  private async annotate(name: string, value: string): Promise<void> {
    const { core, namespace } = this.cluster;
    const body = [{ op: "add", path: `/metadata/annotations/${SPEC_ANNOTATION.replace("/", "~1")}`, value }];
    await call("update the volume claim", () =>
      core.patchNamespacedPersistentVolumeClaim({ namespace, name, body }),
    ).catch(ignoring(404));
  }
}
