// Debian 13 under QEMU's emulation, for what the machine that runs the tests may lack: cgroup v2 and AppArmor. Needs root.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { vi } from "vitest";
import { ROOT } from "#support/folders.js";
import { freePort } from "#support/ports.js";
import { TOOLS } from "../../../scripts/tools.mjs";
import { expectingSuccess } from "./host.js";
import { machineImagesOf, POD_IMAGE, saveImages } from "./images.js";
import { FIREWALL_EXERCISE } from "./machine-journey.js";

const SYSTEM = join(TOOLS, "guest-1");
const PACKAGES = `linux-image-cloud-amd64 systemd-sysv dbus dbus-user-session libpam-systemd udev openssh-server nodejs
  docker.io docker-cli apparmor podman crun uidmap passt aardvark-dns`.split(/\s+/);
const BOOT_MS = 5 * 60_000;

const MAKE_SYSTEM = `
cd "$0"
mmdebstrap --variant=important --include="$1" --keyring=/usr/share/keyrings/debian-archive-keyring.gpg trixie root
ssh-keygen -q -t ed25519 -N '' -f key
cp -L root/vmlinuz root/initrd.img .
printf '[Match]\\nDriver=virtio_net\\n[Network]\\nDHCP=ipv4\\n' >root/etc/systemd/network/wired.network
printf '/dev/vda / ext4 defaults\\n/dev/vdb /run/lab ext4 ro\\n/dev/vdc /mnt ext4 ro\\n' >root/etc/fstab
echo 'AuthorizedKeysFile /etc/ssh/test-key' >root/etc/ssh/sshd_config.d/test.conf
install -m 644 key.pub root/etc/ssh/test-key
ln -s /run/lab/dist/lab/cli/main.js root/usr/local/bin/lab
echo guest >root/etc/hostname
echo '127.0.0.1 localhost guest' >root/etc/hosts
chroot root sh -ec 'systemctl enable systemd-networkd; useradd -m -s /bin/bash -G docker member; useradd -m -s /bin/bash ann'
mke2fs -q -t ext4 -d root draft 20G
rm -r root
mv draft disk`;

async function provideSystem() {
  if (existsSync(join(SYSTEM, "disk"))) return;
  rmSync(SYSTEM, { recursive: true, force: true });
  mkdirSync(SYSTEM, { recursive: true });
  await execa("sh", ["-ec", MAKE_SYSTEM, SYSTEM, PACKAGES.join()]);
}

/** It has the users `member`, of the group docker, and `ann`. The images are in /mnt/images.tar. */
export async function startGuest() {
  const folder = mkdtempSync(join(tmpdir(), "lab-guest-"));
  const diskOf = async (source, name) => {
    await execa("mke2fs", ["-q", "-t", "ext4", "-d", source, join(folder, name), "4G"]);
    return join(folder, name);
  };
  const images = join(folder, "images");
  mkdirSync(images);
  await Promise.all([
    provideSystem(),
    saveImages([POD_IMAGE, ...(await machineImagesOf(FIREWALL_EXERCISE))], join(images, "images.tar")),
  ]);
  const disks = [join(SYSTEM, "disk"), await diskOf(ROOT, "project.img"), await diskOf(images, "images.img")];
  const port = await freePort();
  const log = join(SYSTEM, "console.log");
  const qemu = execa(
    "qemu-system-x86_64",
    [
      ...["-accel", "tcg", "-smp", "2", "-m", "4G", "-nodefaults", "-display", "none", "-snapshot"],
      ...["-kernel", join(SYSTEM, "vmlinuz"), "-initrd", join(SYSTEM, "initrd.img")],
      ...["-append", "root=/dev/vda rw mitigations=off console=ttyS0 quiet", "-serial", `file:${log}`],
      ...disks.flatMap((file) => ["-drive", `file=${file},format=raw,if=virtio`]),
      ...["-nic", `user,model=virtio-net-pci,restrict=on,hostfwd=tcp:127.0.0.1:${port}-:22`],
    ],
    { reject: false },
  );
  const settings = [
    "BatchMode=yes",
    "StrictHostKeyChecking=no",
    "UserKnownHostsFile=/dev/null",
    "LogLevel=ERROR",
    "ConnectTimeout=30",
  ].map((setting) => `-o${setting}`);
  const run = (user, script, options = {}) => {
    const login = ["-F/dev/null", ...settings, "-i", join(SYSTEM, "key"), "-p", String(port), `${user}@127.0.0.1`];
    const command = `export NO_COLOR=1; set -e; ${script}`;
    return execa("ssh", [...login, command], { reject: false, input: "", all: true, ...options });
  };
  const stop = async () => {
    qemu.kill();
    await qemu;
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    await vi.waitFor(() => run("root", "true", { reject: true }), { timeout: BOOT_MS, interval: 2000 });
  } catch (error) {
    await stop();
    throw new Error(`The guest did not boot. See ${log}.`, { cause: error });
  }
  return { run, ok: expectingSuccess(run), stop };
}
