import { join } from "node:path";
import { $ } from "zx";
import { docker, freePort, lab, middleOf, seconds, show } from "./harness.mjs";

const ROUNDS = 5;

/** `machines` are the images of the containers that the bare start has beside the pod's. */
export async function compareUp(home, exercise, machines, target) {
  const port = await freePort();
  const purge = () => lab("down", "--purge", "--no-grade", "--yes");
  const key = join(home, "pods/default/id_ecdsa");
  const options = ["BatchMode=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"].flatMap((each) => [
    "-o",
    each,
  ]);
  const logIn = async () => {
    const attempt = () =>
      $({ quiet: true, nothrow: true })`ssh -F /dev/null ${options} -i ${key} -p ${port} root@127.0.0.1 true`;
    for (let tries = 0; (await attempt()).exitCode !== 0; tries++)
      if (tries > 500) throw new Error("SSH login never worked");
  };

  const up = () => lab("up", exercise, "--port", port).then(logIn);
  await up();
  const { container } = JSON.parse((await lab("status", "--format", "json")).stdout);
  const { Image, HostConfig } = await docker.getContainer(container).inspect();
  await purge();

  const publicKey = (await $`ssh-keygen -y -f ${key}`).stdout.trim();
  const Cmd = ["sh", "-c", 'echo "$0" > /var/lib/lab/host_login; exec lab-pod run', publicKey];
  const { NetworkMode, PortBindings } = HostConfig;
  const bare = [];
  const start = async (options) => {
    const container = await docker.createContainer(options);
    bare.push(container);
    await container.start();
  };
  const runBare = () =>
    Promise.all([
      start({ Image, Cmd, HostConfig: { NetworkMode, PortBindings } }),
      ...machines.map(({ reference }) =>
        start({ Image: reference, Cmd: ["sleep", "infinity"], HostConfig: { NetworkMode } }),
      ),
    ]).then(logIn);
  const removeBare = () => Promise.all(bare.splice(0).map((container) => container.remove({ force: true })));
  // The two take turns, since a machine's speed drifts.
  const rounds = [];
  while (rounds.length < ROUNDS)
    rounds.push([await seconds(runBare).finally(removeBare), await seconds(up).finally(purge)]);
  const [baseline, withLab] = [0, 1].map((side) => middleOf(rounds.map((round) => round[side])));
  show(`bare start of ${1 + machines.length}, to first SSH login`, baseline, "s");
  show(`lab up ${exercise}, to first SSH login`, withLab, "s", withLab / baseline, target);
}

export const run = (home) => compareUp(home, "ansplug", [], 3);
