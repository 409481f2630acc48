// Another machine, as far as namespaces make one: its own network, users, /run and /var. Needs root.

import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { ROOT } from "#support/folders.js";
import { TOOLS } from "../../../scripts/tools.mjs";
import { machineImagesOf, POD_IMAGE, saveImages } from "./images.js";
import { FIREWALL_EXERCISE } from "./machine-journey.js";

// The checkout, Node and the tools may lie where only root can look. Rootless Podman hides /run from its helpers.
const SET_UP = `
folder=$0
mkdir -p $folder/etc $folder/etc-work $folder/var/lib $folder/var/empty $folder/home
ln -s /run /tmp $folder/var
ip link set lo up
mount -t overlay overlay -o lowerdir=/etc,upperdir=$folder/etc,workdir=$folder/etc-work /etc
mount -t tmpfs -o mode=755 tmpfs /run
mkdir /run/lab /run/node /run/bin
mount --bind -o ro "$1" /run/lab && mount --bind -o ro "$2" /run/node && mount --bind -o ro "$3" /mnt
mount --bind $folder/var /var && mount --bind $folder/home /home
mount --make-rshared /
ln -s /run/lab/dist/lab/cli/main.js /run/bin/lab && ln -s /run/node/bin/node /run/bin/node
echo "127.0.0.1 $(hostname)" >>/etc/hosts
echo ready
cat`;
const PATH = "/run/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/** The same as `run`, but it resolves to the output. */
export const expectingSuccess =
  (run) =>
  async (user, script, options = {}) => {
    const { exitCode, all, stdout } = await run(user, script, options);
    expect(exitCode, `${user}$ ${script}\n${all}`).toBe(0);
    return stdout;
  };

export async function startHost() {
  // Not TMPDIR, because sockets' paths must be short.
  const folder = mkdtempSync("/tmp/lab-host-");
  chmodSync(folder, 0o755);
  const namespaces = ["--mount", "--net", "--pid", "--fork", "--mount-proc"];
  const shared = [ROOT, dirname(dirname(process.execPath)), TOOLS];
  const holder = execa("unshare", [...namespaces, "tini", "--", "sh", "-ec", SET_UP, folder, ...shared]);
  const [podImage, machineImages] = await Promise.all([
    saveImages([POD_IMAGE], join(folder, "pod.tar")),
    machineImagesOf(FIREWALL_EXERCISE).then((names) => saveImages(names, join(folder, "machines.tar"))),
    Promise.race([once(holder.stdout, "data"), holder]),
  ]);
  const inside = (kind, file = kind) => `--${kind}=/proc/${holder.pid}/ns/${file}`;
  const enter = [inside("mount", "mnt"), inside("net"), inside("pid", "pid_for_children")];
  const run = (user, script, options = {}) => {
    const login = ["setpriv", "--reuid", user, "--regid", user, "--init-groups", "env", "--ignore-environment"];
    const variables = [`HOME=/home/${user}`, `USER=${user}`, `PATH=${PATH}`, "NO_COLOR=1", "LANG=C.UTF-8"];
    const shell = ["bash", "-ec", `cd; [ ! -f .variables ] || . ./.variables; ${script}`];
    return execa("nsenter", [...enter, ...login, ...variables, ...shell], {
      reject: false,
      input: "",
      all: true,
      ...options,
    });
  };
  await execa("mkdir", [join(folder, "home/root")]);
  /** `farewell` ends the engines in order, so that they take their control groups with them. */
  const stop = async (farewell) => {
    await run("root", farewell);
    holder.stdin.end();
    await holder;
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  /** The script with which this engine's command loads the images. */
  const loading = (command, images = [podImage, machineImages]) =>
    images.map((file) => `${command} load --quiet --input ${file}`).join("; ");
  return { folder, podImage, loading, run, ok: expectingSuccess(run), stop };
}
