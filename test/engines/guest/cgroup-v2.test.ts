import { afterEach, beforeAll, expect, test } from "vitest";
import { startGuest } from "../support/guest.js";
import { machineImagesOf } from "../support/images.js";
import { FIREWALL_EXERCISE, journeyWithMachines, UP_WITH_MACHINES } from "../support/machine-journey.js";
import { ALL_HOLD, LIMITS } from "../support/machine-probes.js";
import { shortJourney } from "../support/short-journey.js";

let guest: Awaited<ReturnType<typeof startGuest>>;

beforeAll(async () => {
  guest = await startGuest();
  return guest.stop;
});

beforeAll(async () => {
  await guest.ok("root", "loginctl enable-linger ann; grep -q 'cgroup2.*nsdelegate' /proc/mounts; aa-enabled");
  await Promise.all([
    guest.ok("member", "docker load --quiet --input /mnt/images.tar"),
    guest.ok("ann", "podman load --quiet --input /mnt/images.tar; systemctl --user start podman.socket"),
  ]);
});

const USERS = [
  ["Docker", "member", ""],
  ["rootless Podman", "ann", "--engine podman"],
];

// Or a test that fails would keep the port from the next.
afterEach(({ task }) => {
  if (task.result?.state !== "fail") return;
  const purge = "for pod in default other; do lab down --purge --yes --no-grade --pod $pod || true; done";
  return Promise.all(USERS.map(([, user]) => guest.run(user, purge)));
});

// First, since a plain `lab up` keeps to the last exercise.
test.for(USERS)("the journey on %s", async ([, user, flags]) => {
  // Emulation takes ten times the processor time.
  await guest.ok(user, "cp -r /run/lab/exercises/ansplug .; echo 'limits: { seconds: 120 }' >>ansplug/exercise.yaml");
  await shortJourney(guest, user, `./ansplug ${flags}`);
});

test.for(USERS)("machines and their limits on %s", ([, user, flags]) => journeyWithMachines(guest, user, flags));

test("where the runtime gives a writable group, as a RuntimeClass does, a machine boots with no helper", async () => {
  const [image] = await machineImagesOf(FIREWALL_EXERCISE);
  const script = `podman run --detach --name alone --systemd=always --memory=512m --network=none ${image} >/dev/null
    podman exec alone sh -ec 'lab-machine check-runtime; lab-machine await-boot; systemctl is-active ssh'
    podman rm --force --time=0 alone >/dev/null`;
  expect(await guest.ok("ann", script)).toBe("active");
});

test("without nsdelegate, the limits hold on Docker, and Podman refuses machines", async () => {
  await guest.ok("root", "mount --options-source=disable -o remount cgroup2 /sys/fs/cgroup");
  expect(await guest.ok("root", "grep cgroup2 /proc/mounts")).not.toContain("nsdelegate");
  const limits = `${UP_WITH_MACHINES} >/dev/null </dev/null; lab exec --machine plain -- bash`;
  expect(await guest.ok("member", limits, { input: LIMITS })).toBe(ALL_HOLD);
  expect(await guest.run("ann", `${UP_WITH_MACHINES} --engine podman --port 2223`)).toMatchObject({
    exitCode: 3,
    all: expect.stringMatching(/machines cannot start: .*nsdelegate/),
  });
});
