import { existsSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { describeEngine } from "./support/conformance.js";
import { startHost } from "./support/host.js";
import { journeyWithMachines, UP_WITH_MACHINES } from "./support/machine-journey.js";
import { describeOldImages } from "./support/old-images.js";
import { shortJourney } from "./support/short-journey.js";

// These hosts have no systemd, and conda-forge's Podman comes with slirp4netns. It lacks rootlessport, which Debian's has.
const SETTINGS = `
[containers]
seccomp_profile = "/mnt/podman/share/containers/seccomp.json"
[engine]
hooks_dir = []
cgroup_manager = "cgroupfs"
events_logger = "file"
runtime = "runc"
conmon_path = ["/mnt/podman/bin/conmon"]
helper_binaries_dir = ["/mnt/podman/lib/podman", "/mnt/podman/bin", "/usr/lib/podman"]
[network]
network_config_dir = "/run/podman-networks"
default_rootless_network_cmd = "slirp4netns"
firewall_driver = "iptables"
`;

describe("on a real Podman", () => {
  let host: Awaited<ReturnType<typeof startHost>>;
  const serve = (user, socket) =>
    host.ok(
      user,
      `${host.loading("podman")}
       mkdir -p "$(dirname ${socket})"
       setsid podman system service --time=0 unix://${socket} >podman.log 2>&1 &
       timeout 60 sh -c 'until [ -S ${socket} ]; do sleep 0.1; done' || { cat podman.log; exit 1; }`,
    );

  async function expectMachinesRefused(user) {
    expect(await host.run(user, `${UP_WITH_MACHINES} --engine podman`)).toMatchObject({
      exitCode: 3,
      all: expect.stringMatching(/machines cannot start: .*\n(Use a host with cgroup v2|Install crun)/),
    });
    expect(await host.ok(user, "lab machines")).not.toMatch(/ running +\d/);
    await host.ok(user, "lab down --purge --yes --no-grade");
  }

  beforeAll(async () => {
    host = await startHost();
    const prepare = `cat >/etc/containers.conf; mkdir -m 777 /run/podman-networks
      ln -s /mnt/podman/bin/{podman,slirp4netns} /run/bin
      echo export CONTAINERS_CONF=/etc/containers.conf CONTAINERS_REGISTRIES_CONF=/dev/null >.variables`;
    await host.ok("root", prepare, { input: SETTINGS });
    await serve("root", `${host.folder}/podman.sock`);
    process.env.CONTAINER_HOST = `unix://${host.folder}/podman.sock`;
    await host.ok("root", `echo export CONTAINER_HOST=${process.env.CONTAINER_HOST} >>.variables`);
    return () => host.stop("unset CONTAINER_HOST; podman rm --all --force --time=0");
  });

  describeEngine({ name: "podman" });

  test("root's journey, through a published port", async () => {
    await shortJourney(host, "root", "--engine podman");
    if (existsSync("/sys/fs/cgroup/cgroup.controllers")) await journeyWithMachines(host, "root", "--engine podman");
    else await expectMachinesRefused("root");
  });

  // After the journey, since its sweeps take the machines' images.
  describeOldImages({ name: "podman" });

  test("a rootless user's journey", async () => {
    await host.ok(
      "root",
      `useradd --create-home ann
       rm -f /run/podman-networks/*
       install -d -o ann -m 700 /run/user/ann
       { head -n 1 .variables; echo export XDG_RUNTIME_DIR=/run/user/ann; } >/home/ann/.variables
       runuser -u ann -- install -D /mnt/podman/etc/containers/policy.json ~ann/.config/containers/policy.json
       mount -t tmpfs tmpfs /dev/net && mknod -m 666 /dev/net/tun c 10 200`,
    );
    await serve("ann", "/run/user/ann/podman/podman.sock");
    await shortJourney(host, "ann", "--engine podman");
    // Without systemd, a user has no control groups.
    await expectMachinesRefused("ann");
  });
});
