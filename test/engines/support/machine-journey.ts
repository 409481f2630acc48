import { join } from "node:path";
import { expect } from "vitest";
import { loadExercise } from "#grader/index.js";
import { ROOT } from "#support/folders.js";
import { ALL_HOLD, breakingOut, expectUnprivileged, LIMITS, PRIVILEGES, REBOOT_PLAY } from "./machine-probes.js";

export const FIREWALL_EXERCISE = loadExercise(join(ROOT, "test/fixtures/firewall"));
export const UP_WITH_MACHINES = "lab up /run/lab/test/fixtures/firewall";
const PORT = 9099;
const CLOSE = `ssh wall sudo nft -f - <<END
table ip mine { chain input { type filter hook input priority 0; ip saddr $(getent hosts fence | cut -d ' ' -f 1) tcp dport 22 reject; }; }
END`;
const LISTENER = `dgram.createSocket("udp6").bind(${PORT}, () => console.log("listening")).on("message", (text) => console.log(String(text)))`;
const UNDELIVERED = "awk '/^Udp: [0-9]/ { print $3 }' /proc/net/snmp";

/** One user of a host, whose pod has a published port and machines, which puts it on two networks. */
export async function journeyWithMachines(host, user, flags = "") {
  const inPod = (input) => host.ok(user, "lab exec -- bash", { input });
  const on = (machine, input, pod = "default") =>
    host.ok(user, `lab exec --pod ${pod} --machine ${machine} -- bash`, { input });
  await host.ok(user, `${UP_WITH_MACHINES} ${flags}`);

  // systemd runs, within limits that root cannot raise, and a firewall adds no capability.
  expect(await on("plain", `systemctl is-system-running; ${LIMITS}`)).toBe(`running\n${ALL_HOLD}`);
  expectUnprivileged(await on("wall", PRIVILEGES));

  // A rule holds, in a grade too, and is gone after a reboot.
  const knock = "ssh fence 'bash -c \": </dev/tcp/wall/22\"' </dev/null 2>/dev/null && echo open || echo closed";
  await inPod(`cat >close.sh <<'ALL'\n${CLOSE}\nALL`);
  expect(await inPod(`${knock}; bash close.sh; ${knock}; ${REBOOT_PLAY} wall, >/dev/null </dev/null; ${knock}`)).toBe(
    "open\nclosed\nopen",
  );
  await host.ok(user, "lab grade");

  // Whatever addresses and routes it has, nothing reaches the host or another learner.
  await host.ok(user, `${UP_WITH_MACHINES} ${flags} --pod other --port 2299`);
  const [other, before] = (await on("plain", `hostname -I; ${UNDELIVERED}`, "other")).split(/\s+/);
  const hosts = (await host.ok("root", "ip address replace 192.0.2.1 dev lo; ip -4 -o address show scope global"))
    .match(/(?<=inet )[\d.]+/g)
    .slice(0, 3);
  await host.ok(
    "root",
    `setsid node -e '${LISTENER}' >heard 2>&1 & echo $! >pid; until [ -s heard ]; do sleep 0.1; done`,
  );
  const targets = [other, ...hosts];
  expect(await on("wall", breakingOut(targets, PORT))).toBe(`${"tried\n".repeat(targets.length)}no link outside`);
  const heard = `echo own >/dev/udp/127.0.0.1/${PORT}; until grep -q own heard; do sleep 0.1; done; kill $(cat pid); cat heard; rm heard`;
  expect((await host.ok("root", heard)).trim()).toBe("listening\nown");
  expect(await on("plain", UNDELIVERED, "other")).toBe(before);

  // The disk outlasts a stop, and what was done to the network does not.
  await on("wall", "touch /etc/mark; ip link delete eth0");
  await host.ok(
    user,
    `lab down --purge --yes --no-grade --pod other; lab down --no-grade; ${UP_WITH_MACHINES} ${flags}`,
  );
  expect(await inPod("ssh wall ls /etc/mark")).toBe("/etc/mark");
  await host.ok(user, "lab down --purge --yes --no-grade");
}
