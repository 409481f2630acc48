// The everyday tasks of an administration course, each of which works on a Debian 13 server.
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ROOT } from "#support/folders.js";
import { newLab } from "#support/lab.js";

const lab = newLab();
const inPod = (script) => lab.sh(`exec 2>&1; cd /root/admin\n${script}`);
const played = (task, machine = "db") =>
  inPod(`ANSIBLE_PIPELINING=1 ansible-playbook --inventory ${machine}, ${task}.yml || true`);
const ENDED_WELL = /ok=[1-9].*unreachable=0 +failed=0/;

beforeAll(() => lab.up(join(ROOT, "test/fixtures/admin")), 600_000);

test.for(["archive", "logrotate", "notify", "reboot", "socket", "timer", "timezone", "users"])(
  "%s works",
  async (task) => expect(await played(task)).toMatch(ENDED_WELL),
);

test("a restart of PostgreSQL reaches its cluster", async () => {
  expect(await played("postgresql-restart")).toMatch(ENDED_WELL);
  expect(await inPod(`ssh db "sudo -u postgres psql -Atc 'show max_connections'"`)).toBe("55");
});

test.for([
  ["hostname", "Could not set static hostname"],
  ["mount", "permission denied"],
  ["sysctl", "permission denied"],
])("%s fails with an error", async ([task, error]) => {
  expect(await played(task)).toMatch(new RegExp(`${error}.*failed=1`, "s"));
});

test("firewalld, ufw and iptables each close a port, and a machine without `firewall` says that it may not", async () => {
  const knock = "ssh db 'timeout 2 bash -c \": </dev/tcp/wall/8000\"' 2>/dev/null && echo open || echo closed";
  const after = (script) => inPod(`ssh wall sudo bash >/dev/null 2>&1 <<'END'\n${script}\nEND\n${knock}`);
  expect(await after("systemd-run python3 -m http.server; until curl -s localhost:8000; do sleep 0.1; done")).toBe(
    "open",
  );
  expect(await played("firewalld", "wall")).toMatch(ENDED_WELL);
  expect(await after(":")).toBe("closed");
  expect(await after("firewall-cmd --add-port 8000/tcp")).toBe("open");
  expect(await after("apt-get purge -y firewalld; apt-get install -y ufw; ufw allow ssh; ufw --force enable")).toBe(
    "closed",
  );
  expect(await after("ufw disable")).toBe("open");
  expect(await after("iptables -I INPUT -p tcp --dport 8000 -j REJECT")).toBe("closed");
  expect(await inPod("ssh db sudo ip address add 192.0.2.1 dev eth0 || true")).toContain("not permitted");
});

test("the journal filters by time, and the everyday commands and their manuals are there", async () => {
  const script = `logger old; sleep 2; since=$(date +%T); logger new; journalctl --sync; journalctl -t root -o cat --since $since
    which vim lsof file mount | wc -l; man -w ls systemctl sshd_config | wc -l; timedatectl | grep -c 'Time zone'`;
  expect(await inPod(`ssh db sudo bash <<'END'\n${script}\nEND`)).toBe("new\n4\n3\n1");
});

test("a grade has the same machines", async () => {
  await inPod("echo '# mine' >>timer.yml");
  await lab.ok("grade");
});
