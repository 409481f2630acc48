import { join } from "node:path";
import { $ } from "zx";
import { docker, freePort, lab, median, show } from "./harness.mjs";

const ROUNDS = 5;

export async function run(home) {
  const port = await freePort();
  const purge = () => lab("down", "--purge", "--yes");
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

  const withLab = await median(() => lab("up", "--port", port).then(logIn), purge, ROUNDS);
  const { container } = JSON.parse((await lab("status", "--format", "json")).stdout);
  const { Image, HostConfig } = await docker.getContainer(container).inspect();
  await purge();

  const publicKey = (await $`ssh-keygen -y -f ${key}`).stdout.trim();
  const Cmd = ["sh", "-c", 'echo "$0" > /var/lib/lab/host_login; exec lab-pod run', publicKey];
  let bare;
  const runBare = async () => {
    bare = await docker.createContainer({
      Image,
      Cmd,
      HostConfig: { NetworkMode: HostConfig.NetworkMode, PortBindings: HostConfig.PortBindings },
    });
    await bare.start();
    await logIn();
  };
  const baseline = await median(runBare, () => bare?.remove({ force: true }), ROUNDS).finally(() =>
    bare?.remove({ force: true }),
  );
  show("bare create and start, to first SSH login", baseline, "s");
  show("lab up, to first SSH login", withLab, "s", withLab / baseline, 3);
}
