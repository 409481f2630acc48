// A current Docker that the user installed, with the image store that Docker 29 starts with.
import { beforeAll, describe, expect, test } from "vitest";
import { describeEngine } from "./support/conformance.js";
import { startHost } from "./support/host.js";
import { describeMachines } from "./support/machine-conformance.js";
import { journeyWithMachines } from "./support/machine-journey.js";
import { describeOldImages } from "./support/old-images.js";
import { shortJourney } from "./support/short-journey.js";

const SUITE = process.env.LAB_TEST_DOCKER_SUITE ?? "sid";
const DAEMON = { features: { "containerd-snapshotter": SUITE === "sid" } };
const EMBEDDED = "unix:///run/lab-engine/docker.sock";

describe(`on the Docker of Debian ${SUITE}`, () => {
  let host: Awaited<ReturnType<typeof startHost>>;
  const start = () =>
    host.ok(
      "root",
      `PATH=/mnt/docker-${SUITE}:$PATH setsid dockerd -H unix:///run/docker.sock -H unix://${host.folder}/docker.sock >dockerd.log 2>&1 &
       timeout 100 sh -c 'until docker info >/dev/null 2>&1; do sleep 0.2; done' || { tail dockerd.log; exit 1; }`,
    );
  const STOP = "pid=$(cat /run/docker.pid) && kill $pid && tail --pid $pid -f /dev/null";
  const engineOf = async (user) =>
    JSON.parse((await host.run(user, "lab doctor --format json")).stdout).checks.find(({ name }) => name === "engine")
      .detail;

  beforeAll(async () => {
    host = await startHost();
    await host.ok(
      "root",
      `mkdir -p /etc/docker; cat >/etc/docker/daemon.json
       ln -s /mnt/docker-${SUITE}/docker /run/bin
       groupadd --force docker
       for user in member remote sudoer; do useradd --create-home $user; done
       usermod -aG docker member
       echo 'sudoer ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/sudoer`,
      { input: JSON.stringify(DAEMON) },
    );
    await start();
    await host.ok("root", host.loading("docker"));
    process.env.DOCKER_HOST = `unix://${host.folder}/docker.sock`;
    return () => host.stop(`lab engine stop; ${STOP}`);
  });

  describeEngine({ name: "docker" });
  describeMachines({ name: "docker" });

  test("the journey of a member of the docker group", async () => {
    await journeyWithMachines(host, "member");
    await shortJourney(host, "member", "ansplug");
  });

  // After the journey, since its sweeps take the machines' images.
  describeOldImages({ name: "docker" });

  test("a user outside that group is told to join it", async () => {
    expect(await host.run("remote", "lab up")).toMatchObject({ exitCode: 3, all: expect.stringContaining("usermod") });
  });

  test("the journey through an ssh:// context, with the user's own ssh settings", async () => {
    await host.ok(
      "remote",
      `mkdir .ssh; ssh-keygen -q -t ed25519 -N '' -f .ssh/for-engine
       printf 'Host far\nHostName 127.0.0.1\nPort 2200\nUser member\nIdentityFile ~/.ssh/for-engine\n' >.ssh/config
       docker context create far --docker host=ssh://far && docker context use far`,
    );
    await host.ok(
      "root",
      `install -D -m 644 /home/remote/.ssh/for-engine.pub /home/member/.ssh/authorized_keys
       usermod -p '*' member; id sshd || useradd --system sshd
       ssh-keygen -q -t ed25519 -N '' -f host_key
       /mnt/openssh/bin/sshd -f /dev/null -h ~/host_key -o ListenAddress=127.0.0.1:2200 -o SetEnv=PATH=$PATH`,
    );
    const refused = await host.run("remote", "lab up");
    expect(refused).toMatchObject({ exitCode: 3, all: expect.stringContaining("Host key verification failed") });
    await host.ok("remote", "ssh -o StrictHostKeyChecking=accept-new far true");
    await shortJourney(host, "remote");
  });

  test("the embedded engine, set up through sudo, neither disturbs nor hides it", async () => {
    await host.ok("member", "lab up --port 2223; lab exec -- touch mine");
    await host.ok("root", STOP);
    const bridge = await host.ok("root", "ip -o link show docker0 | cut -d: -f1; ip route show dev docker0");

    // Behind this proxy, Debian is signed with a key that the keyring lacks, as on Ubuntu 22.04. The pull has no network.
    const mirror = `http.createServer((_, response) => response.end(fs.readFileSync("/run/lab/test/fixtures/unknown-key.InRelease"))).listen(3128, "127.0.0.1")`;
    const setUp = (flags) => `http_proxy=http://127.0.0.1:3128 lab setup --yes ${flags} || true`;
    await host.ok("sudoer", `setsid node -e '${mirror}' >/dev/null 2>&1 &`);
    const { all } = await host.run("sudoer", setUp(""));
    expect(all).toMatch(/too old to verify Debian 13.\nPulling debian:13-slim instead/);
    expect((await host.run("sudoer", setUp("--bootstrap"))).all).toContain("leave --bootstrap out");
    await host.ok("sudoer", host.loading(`docker -H ${EMBEDDED}`, [host.podImage]));
    await shortJourney(host, "sudoer");
    await host.ok("sudoer", "lab up; lab exec -- touch mine");
    expect(await host.ok("root", "ip -o link show docker0 | cut -d: -f1; ip route show dev docker0")).toBe(bridge);
    expect(await host.ok("root", "ip route | grep -w 'lab-[a-z]*'")).not.toMatch(/^(10|172|192)\./m);
    expect(await engineOf("member")).toContain("Your pods are on a Docker engine of your own");

    await start();
    await host.ok("root", "usermod -aG docker sudoer");
    const expectEachOnTheirOwn = async () => {
      expect(await engineOf("member")).toContain("/var/run/docker.sock");
      expect(await engineOf("sudoer")).toContain("(embedded)");
    };
    await expectEachOnTheirOwn();
    for (const user of ["member", "sudoer"]) await host.ok(user, "lab up; lab exec -- test -f mine");
    // Asking for a grade too early makes no pod, and so chooses no engine.
    await host.run("root", "lab grade; lab restore --yes");
    expect(await engineOf("root")).toContain("/var/run/docker.sock");

    // As the first release left them.
    await host.ok("root", "rm /home/*/.local/state/lab/on-*-docker");
    await expectEachOnTheirOwn();
  });
});
