import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { eventually } from "#support/eventually.js";
import { ROOT } from "#support/folders.js";
import { newLab } from "#support/lab.js";

const lab = newLab();
const containerOf = (machine) => lab.container(`default.${machine}`);
const inPod = (script) => lab.sh(`exec 2>&1; cd /root/servers\n${script}`);
/** As root, without the network, so that it works while sshd is down. */
async function on(machine, script) {
  const Cmd = ["env", "TERM=dumb", "PAGER=cat", "bash", "-c", script];
  const exec = await containerOf(machine).exec({ Cmd, AttachStdout: true, Tty: true });
  const output = await (await exec.start({ Tty: true })).toArray();
  return Buffer.concat(output).toString().replaceAll("\r", "").trim();
}
let [firstRun, secondRun] = ["", ""];

// Setting the servers up is slow, so the tests share them, and none relies on what another does.
beforeAll(async () => {
  await lab.up(join(ROOT, "test/fixtures/servers"));
  await inPod("ssh-keygen -q -t ed25519 -N '' -f ann");
  firstRun = await inPod("ansible-playbook -i inventory site.yml");
  secondRun = await inPod("ansible-playbook -i inventory site.yml");
}, 1_800_000);

test("a playbook of the everyday modules runs with no warning, and changes nothing the second time", async () => {
  expect(firstRun).not.toMatch(/warning/i);
  expect(firstRun.match(/changed=\d+/g)).toEqual(["changed=14", "changed=14"]);
  expect(secondRun).not.toMatch(/warning/i);
  expect(secondRun.match(/changed=\d+/g), secondRun).toEqual(["changed=0", "changed=0"]);
  expect(await on("web1", "stat -c '%a %U %G' /srv/app/made")).toMatch(/^27.5 ann staff2$/);
});

describe("logins", () => {
  test("work by address, in any language, and for a user with a deployed key", async () => {
    const script = `LC_ALL=ja_JP.UTF-8 ssh "$(getent hosts web1 | cut -d' ' -f1)" 'perl -e 1; sudo whoami'
      ssh -i ann ann@web1 whoami`;
    expect(await inPod(script)).toBe("root\nann");
  });

  test("are as quiet in a sandbox", () => lab.ok("grade"));

  test("to any other host are as they were", async () => {
    const script = `printf '127.0.0.1 node1\\n198.19.0.1 other\\n' >> /etc/hosts
      for host in node1 other lab example.org; do ssh -TG $host | grep -E '^(user|stricthostkeychecking) '; done | sort -u`;
    expect(await inPod(script)).toBe("stricthostkeychecking ask\nuser root");
  });

  test("outlast a new key in the pod, an emptied authorized_keys and a restart of sshd", async () => {
    const script = `rm ~/.ssh/id_ed25519*; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519
      ssh web1 'mkdir -p .ssh; : > .ssh/authorized_keys; sudo systemctl restart sshd; sudo systemctl reload ssh'
      ssh web1 hostname`;
    expect(await inPod(script)).toBe("web1");
  });

  test("meet a host key of the machine's own", async () => {
    const key = "cut -d' ' -f2 /etc/ssh/ssh_host_ed25519_key.pub";
    expect(await on("web1", key)).not.toBe(await on("lb1", key));
  });
});

describe("services", () => {
  test.each([
    ["web1", "nginx", "/etc/nginx/nginx.conf"],
    ["lb1", "haproxy", "/etc/haproxy/haproxy.cfg"],
  ])("on %s, a bad config fails a reload, which %s survives, and a restart", async (machine, name, file) => {
    const script = `echo 'nonsense;' >> ${file}
      for verb in reload restart; do systemctl $verb ${name} 2>/dev/null; echo $? $(systemctl is-active ${name}); done
      journalctl -xeu ${name} | grep -q nonsense && echo logged
      sed -i '$d' ${file}; systemctl reset-failed ${name}; service ${name} start; systemctl is-active ${name}`;
    // HAProxy's unit tries again by itself.
    expect(await on(machine, script)).toMatch(/^1 active\n1 (failed|activating)\nlogged\nactive$/);
  });

  test("haproxy keeps a connection through a reload, and answers on its admin socket", async () => {
    const script = `exec 3<>/dev/tcp/127.0.0.1/80; printf 'GET / HTTP/1.0\\r\\n' >&3
      systemctl reload haproxy; printf '\\r\\n' >&3; tail -n 1 <&3; echo
      python3 -c 'import socket; s = socket.socket(socket.AF_UNIX); s.connect("/run/haproxy/admin.sock"); s.send(b"show info\\n"); print(s.recv(13).decode())'`;
    expect(await on("lb1", script)).toBe("served by web1\nName: HAProxy");
  });

  test("a package that is removed stops, and starts when it is installed again", async () => {
    const script = `apt-get purge -y nginx nginx-common >/dev/null; pgrep -c nginx; systemctl is-enabled nginx
      apt-get install -y nginx >/dev/null 2>&1; systemctl is-active nginx; systemctl is-enabled nginx`;
    expect(await on("web1", script)).toBe("0\nnot-found\nactive\nenabled");
  });

  test("a unit that asks for confinement starts, and is told that it has none", async () => {
    const settings = "ProtectSystem=strict User=nobody PrivateUsers=yes SystemCallFilter=@system-service";
    const script = `printf '%s\\n' [Service] ${settings} Type=exec 'ExecStart=sleep 701' >/etc/systemd/system/shy.service
      systemctl daemon-reload; systemctl start shy; journalctl --sync; systemctl status shy`;
    expect(await on("lb1", script)).toMatch(
      /active \(running\).*have no effect: ProtectSystem= PrivateUsers= SystemCallFilter=/s,
    );
  });

  test("what HAProxy logs from its chroot is in the journal", async () => {
    const script = `sed -i -e '/^global/a log /dev/log local0' -e '/^defaults/a log global' /etc/haproxy/haproxy.cfg
      systemctl reset-failed haproxy; systemctl restart haproxy; curl -s localhost`;
    await on("lb1", script);
    await eventually(() => on("lb1", "journalctl -t haproxy -o cat")).toMatch(/^Connect from 127.0.0.1/m);
  });

  test("can listen on ::1, which is the only IPv6 address", async () => {
    expect(await on("web1", "ip -6 -brief address | xargs")).toBe("lo UNKNOWN ::1/128");
  });

  test("what goes to syslog is in the journal", async () => {
    await inPod("ssh -i ann ann@web1 true");
    await eventually(() => on("web1", "journalctl -u ssh")).toContain("Accepted publickey for ann");
  });

  test("cron runs its jobs", () => eventually(() => on("web1", "cat /srv/app/tick"), 130_000).toBe("ann"), 140_000);

  test("only the enabled ones come back after a restart, and sshd in any case", async () => {
    await on("web1", "systemctl disable app; systemctl disable --now ssh");
    await lab.ok("down");
    await lab.ok("up");
    const script = "ssh web1 systemctl is-active nginx cron app; ssh lb1 systemctl is-active haproxy app";
    expect(await inPod(script)).toBe("active\nactive\ninactive\nactive\nactive");
    await on("web1", "systemctl enable --now app ssh");
  });
});
