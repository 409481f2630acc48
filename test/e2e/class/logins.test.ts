import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import ssh2 from "ssh2";
import { expect, test } from "vitest";
import { atEnd } from "#support/at-end.js";
import { newSshKey, servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { SOLVE_BOTH, SOLVE_STEP_ONE } from "#support/exercises.js";
import { fileWith } from "#support/folders.js";

const BO = "bo@example.org";
const DENIED = { exitCode: 255, stderr: expect.stringContaining("Permission denied") };

/** ann has a key in the roster. */
async function classWithKey(...keyFlags) {
  const key = await newSshKey(...keyFlags);
  const roster = `ID;Name;Key\nann;山田 花子;${key.line}\n${BO};Bo;\n`;
  const room = await servedClass(roster);
  const withKey = (command, id = "ann") => room.as(id, command, { token: "", flags: ["-i", key.file] });
  return { room, roster, withKey };
}

/** Resolves, once the session is open, to `{ended}`. */
async function opened(session) {
  await once(session.stdout, "data");
  return { ended: session };
}

test("a token or a roster key logs in to the learner's own pod, which has no network, and to no other", async () => {
  const { room, withKey } = await classWithKey("-t", "rsa", "-b", "2048");
  expect((await room.as("ann", "echo ann > /root/who; ls /sys/class/net")).stdout).toBe("lo");
  expect(await room.as(BO, "cat /root/who")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("No such file"),
  });
  expect((await withKey("cat /root/who")).stdout).toBe("ann");
  const { stdout } = await room.as("ann", "", { flags: ["-tt"], input: "echo in $PWD; exit\n" });
  expect(stdout).toMatch(/Next: step 1[\s\S]*in \/root\/logs/);

  const { token } = room.logins.ann;
  const attempts = [
    room.as(BO, "true", { token }),
    withKey("true", BO),
    room.as("ann", "true", { flags: ["-o", "PreferredAuthentications=none"] }),
    room.as("nobody", "true", { token }),
  ];
  for (const attempt of attempts) expect(await attempt).toMatchObject(DENIED);
  const stored = readdirSync(room.home)
    .filter((name) => name.startsWith("class.db"))
    .map((name) => readFileSync(join(room.home, name), "latin1"));
  expect(stored.join()).not.toContain(token);
});

test("sftp, scp and forwards reach the pod", async () => {
  const room = await servedClass("id\nann\n");
  const [sent, back, { token }] = [fileWith("sent", randomBytes(5 << 20)), join(room.home, "back"), room.logins.ann];
  expect((await room.client("sftp", ["ann@127.0.0.1"], { token, input: `put ${sent} /tmp/blob\n` })).exitCode).toBe(0);
  expect((await room.client("scp", ["-O", "ann@127.0.0.1:/tmp/blob", back], { token })).exitCode).toBe(0);
  expect(readFileSync(back).equals(readFileSync(sent))).toBe(true);
  expect((await room.as("ann", "head -c 9000000 /dev/zero | tr '\\0' x; exit 7")).stdout).toHaveLength(9_000_000);
  expect((await room.as("ann", "", { flags: ["-W", "127.0.0.1:2222"], input: "x\n" })).stdout).toContain(
    "SSH-2.0-OpenSSH",
  );
  // The gateway's own port is on the host's loopback, and a forward ends on the pod's.
  expect((await room.as("ann", "", { flags: ["-W", `127.0.0.1:${room.port}`] })).exitCode).toBe(255);
});

test("a login passes on the locale and NO_COLOR and no other variable, whatever sshd_config says", async () => {
  const room = await servedClass("id\nann\n");
  const command = 'echo "$LANG,$LC_TIME,$NO_COLOR,$OTHER"';
  const arriving = async (sent) => (await room.as("ann", command, { flags: ["-o", `SetEnv=${sent}`] })).stdout;
  await room.work("ann", "sed -i /AcceptEnv/d /etc/ssh/sshd_config /etc/ssh/sshd_config.d/*");
  expect(await arriving("OTHER=x")).toMatch(/^[^,]*,,,$/);
  expect(await arriving("LANG=C LC_TIME=C NO_COLOR=1 OTHER=x")).toBe("C,C,1,");
});

test("a channel with a packet size of 0 is refused, and the next login works", { timeout: 60_000 }, async () => {
  const room = await servedClass("id\nann\n");
  // A server that hangs does not hear SIGTERM.
  atEnd(() => room.stop("SIGKILL"));
  const client = new ssh2.Client().on("error", () => {});
  client.connect({ host: "127.0.0.1", port: room.port, username: "ann", password: room.logins.ann.token });
  await once(client, "ready");
  // ssh2's client has no option for it, so this goes to its writer of packets.
  const protocol = client._protocol;
  const openSession = protocol.session.bind(protocol);
  protocol.session = (channel, window) => openSession(channel, window, 0);
  expect(await new Promise((resolve) => client.exec("echo output", resolve))).toBeInstanceOf(Error);
  client.destroy();
  expect((await room.as("ann", "echo in")).stdout).toBe("in");
});

test("many logins of one learner at once all get in, and none rewrites the keys that another's sshd reads", async () => {
  const room = await servedClass("id\nann\n");
  const stamps = () => room.as("ann", "stat -c '%i %y' /var/lib/lab/*_login");
  const { stdout } = await stamps();
  expect(stdout.split("\n")).toHaveLength(2);
  const logins = await Promise.all(Array.from({ length: 12 }, stamps));
  expect(logins.map((login) => login.stdout + login.stderr)).toEqual(Array(12).fill(stdout));
});

test("a revoked learner stays out, with their key too, until they are admitted", async () => {
  const { room, roster, withKey } = await classWithKey("-t", "ed25519");
  const oldToken = room.logins.ann.token;
  const { ended } = await opened(withKey(`${SOLVE_STEP_ONE}; lab grade >/dev/null; echo in; sleep 100`));
  await room.ok("class", "revoke", "ann");
  expect((await ended).exitCode).toBe(255);
  await room.enrol(roster);
  const handedOut = await room.run(["class", "export", "--format", "logins"]);
  expect(handedOut.stdout).toContain("ann,山田 花子,,,,\n");
  expect(handedOut.stderr).toContain("ann: Revoked");
  expect(await withKey("true")).toMatchObject(DENIED);
  expect(await room.row("ann")).toMatchObject({ revoked: true, points: 1 });

  [room.logins.ann] = (await room.json("class", "admit", "ann")).logins;
  expect((await withKey("true")).exitCode).toBe(0);
  expect((await room.as("ann", "true")).exitCode).toBe(0);
  expect((await room.as("ann", "true", { token: oldToken })).exitCode).toBe(255);
});

test("a removed learner is out at once, and comes back with their work and points", async () => {
  const { room, roster, withKey } = await classWithKey("-t", "ed25519");
  const exported = async (...flags) => (await room.json("class", "export", "--no-grade", ...flags)).learners[0];
  const { ended } = await opened(withKey(`${SOLVE_BOTH}; echo in; sleep 100`));
  expect((await room.run(["class", "remove", "ann", "nobody", "--yes"])).exitCode).toBe(2);
  await room.ok("class", "remove", "ann", "--yes");
  expect((await ended).exitCode).toBe(255);
  expect(await withKey("true")).toMatchObject(DENIED);
  expect(await room.containers()).toHaveLength(1);
  expect(await room.row("ann")).toBeUndefined();
  expect((await room.run(["class", "reset", "ann", "--yes"])).stderr).toContain("ann was removed");
  expect((await exported()).id).toBe(BO);
  expect(await exported("--include-removed")).toMatchObject({ id: "ann", points: 2, removedAt: expect.any(String) });
  expect((await room.json("class", "history", "ann")).points).toBe(2);

  expect(JSON.parse((await room.enrol(roster, "--format", "json")).stdout)).toMatchObject({
    returning: [{ id: "ann" }],
    failed: [],
  });
  expect((await withKey("cat logs/causes.sh")).stdout).toContain("sort -u");
  expect(await room.row("ann")).toMatchObject({ points: 2 });
  expect(await room.as("ann", "true")).toMatchObject(DENIED);
});

test("the printed ssh line works for an id with an apostrophe, whose pod does not outlast the class", async () => {
  const id = "o'one@example.test";
  const room = await servedClass(`${id}\n`);
  const { ssh, token } = room.logins[id];
  const words = (await execa("sh", ["-c", `printf '%s\\n' ${ssh}`])).stdout.split("\n");
  expect((await room.client(words[0], [...words.slice(1), "lab steps"], { token })).stdout).toContain("0/2 passed");
  await room.ok("class", "remove", id, "--yes");
  await room.ok("class", "down", "--purge", "--yes");
  expect((await room.enrol("id\nnext\n")).stdout).toContain("1 of 1");
  expect(readdirSync(join(room.home, "pods"))).toEqual(["next"]);
});

test("a revoked token ends its session, and failed logins are limited", async () => {
  const room = await servedClass(`id\nann\n${BO}\n`);
  const { ended } = await opened(room.as(BO, "echo in; sleep 100"));
  await room.ok("class", "revoke", BO);
  expect((await ended).exitCode).toBe(255);
  for (let count = 0; count < 10; count++) expect((await room.as(BO, "true")).exitCode).toBe(255);
  await room.ok("class", "admit", BO);
  await room.handOut();
  expect((await room.as(BO, "true")).exitCode).toBe(255);
  expect((await room.as("ann", "true")).exitCode).toBe(0);
});

test("LAB_DEBUG=1 shows engine calls and the stack trace, and the server logs its failures", async () => {
  const room = await servedClass("id\nann\n");
  const { stderr } = await room.spawn(["restore", "999", "--yes", "--pod", "ann"], { env: { LAB_DEBUG: "1" } });
  expect(stderr).toMatch(/lab debug: .*GET .*\/containers\//);
  expect(stderr).toMatch(/\n\s+at .*restore\.js/);
  await room.work("ann", "rm /usr/sbin/sshd");
  expect((await room.as("ann", "true")).exitCode).toBe(255);
  await eventually(() => room.output).toMatch(/ann: an SSH login: The pod's sshd does not let you in/);
});
