// The container that lets machines boot. Those that start at the same time share one, which ends after the last.
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import pLimit from "p-limit";
import type { MachineImage } from "../engine.js";
import { cannotHaveMachines, HELPER_CAPABILITIES, HELPER_COMMAND, helperRefusal } from "../machines.js";
import { startAttached } from "./attached.js";
import type { Endpoint } from "./client.js";
import { helperConfinementOn } from "./confinement.js";
import { OFFLINE } from "./machine-network.js";

/** Takes the id of a machine that has been started. */
type Prepare = (id: string) => Promise<void>;

interface Helper {
  prepare: Prepare;
  dispose(): Promise<void>;
}

const inUse = new Map<Endpoint, { helper: Promise<Helper>; users: number }>();

async function flagsFor({ docker, podman }: Endpoint): Promise<string[]> {
  const { SecurityOptions, DefaultRuntime } = await docker.info();
  // Rootless runc leaves an exec outside all limits, if the container's group passes controllers on.
  const losesExecs = SecurityOptions?.includes("name=rootless") && !DefaultRuntime.endsWith("crun");
  if (!podman) return losesExecs ? ["--no-controllers"] : [];
  // Unlike Docker, Podman lets root make a user namespace, and there mount its group for itself.
  if (!losesExecs) return ["--needs-nsdelegate"];
  throw cannotHaveMachines(
    `under rootless Podman, ${DefaultRuntime} would let them past their limits`,
    "Install crun, which Podman prefers, and run `systemctl --user restart podman`.",
  );
}

async function startHelper(endpoint: Endpoint, Image?: string): Promise<Helper> {
  const { stdin, stdout, stderr, dispose } = await startAttached(endpoint.docker, {
    ...OFFLINE,
    Image,
    Cmd: [...HELPER_COMMAND, ...(await flagsFor(endpoint))],
    HostConfig: {
      ...helperConfinementOn(endpoint, HELPER_CAPABILITIES),
      ...OFFLINE.HostConfig,
      PidMode: "host",
      UsernsMode: "host",
    },
  });
  const answers = createInterface({ input: stdout })[Symbol.asyncIterator]();
  const errors = text(stderr).catch(() => "");
  const inTurn = pLimit(1);
  stdin.on("error", () => {});
  const prepare: Prepare = async (id) => {
    const { Id, State } = await endpoint.docker.getContainer(id).inspect();
    const answer = await inTurn(() => {
      stdin.write(`\n${State.Pid} ${Id}\n`);
      return answers.next();
    });
    if (answer.done) throw helperRefusal(`their helper has ended. ${(await errors).slice(-300)}`);
    if (answer.value) throw helperRefusal(answer.value);
  };
  return { prepare, dispose };
}

/** The helper starts beside whatever `use` starts. */
export async function withHelper(
  endpoint: Endpoint,
  images: MachineImage[],
  use: (prepare: Prepare) => Promise<unknown>,
): Promise<void> {
  const shared = inUse.get(endpoint) ?? { helper: startHelper(endpoint, images[0]?.identity), users: 0 };
  // Whoever needs it hears of a failure.
  const started = shared.helper.catch(() => undefined);
  inUse.set(endpoint, shared);
  shared.users++;
  try {
    await use(async (id) => (await shared.helper).prepare(id));
  } finally {
    if (--shared.users === 0) {
      inUse.delete(endpoint);
      // Nothing waits for it. Should this fail, it ends with its input.
      started.then((helper) => helper?.dispose()).catch(() => {});
    }
  }
}
