import { expect, test } from "vitest";
import { servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { newPod } from "#support/lab.js";

const TYPED = "echo in-$((6 * 7))-$PWD; exit 7\n";
const logIn = (lab) => lab.ssh(undefined, { flags: "-tt", input: TYPED });
const diagnosis = async (lab) => (await lab.json("doctor")).checks.find(({ name }) => name === "shell");

test("files that work are read as ever, and nothing is said", async () => {
  const lab = await newPod();
  await lab.sh("echo 'export MINE=yes; echo >> /tmp/reads' >> ~/.bashrc");
  const login = await logIn(lab);
  expect(login).toMatchObject({ exitCode: 7, stdout: expect.stringContaining("in-42-/root/logs") });
  expect(login.stdout).not.toContain("lab: ");
  const command = 'echo "$0 $SHLVL $MINE $LC_ALL $PWD" $SSH_ORIGINAL_COMMAND; cat; exit 3';
  expect(await lab.ssh(command, { input: "in" })).toMatchObject({
    exitCode: 3,
    stdout: "bash 1 yes C.UTF-8 /root\nin",
    stderr: "",
  });
  // As an editor's remote mode logs in.
  expect(await lab.ssh(undefined, { flags: "-T", input: "echo $0 $SHLVL $MINE" })).toMatchObject({
    stdout: "-bash 1 yes",
    stderr: "",
  });
  await lab.sh("rm /tmp/reads");
  expect((await lab.ssh("wc -l < /tmp/reads")).stdout).toBe("1");
  expect(await diagnosis(lab)).toMatchObject({ ok: true });
});

test("a file that starts another shell is no fault", async () => {
  const lab = await newPod();
  await lab.sh("echo 'exec sh' > ~/.bash_profile");
  const { stdout, exitCode } = await logIn(lab);
  expect([exitCode, stdout.includes("lab: ")]).toEqual([7, false]);
  expect(await diagnosis(lab)).toMatchObject({ ok: true });
});

const FAULTS = [
  ["/root/.bashrc", "exit", "ends the shell as it starts"],
  ["/root/.bash_profile", "exec false", "ends the shell as it starts"],
  ["/root/.profile", "[ -t 0 ] && logout", "ends the shell as it starts"],
  ["/etc/bash.bashrc", "kill -9 $$", "ends the shell as it starts"],
  ["/root/.bashrc", "PATH=/root/bin", "takes /usr/bin out of PATH"],
  ["/root/.bashrc", "fi", "has a syntax error"],
  ["/root/.bashrc", "echo hello", "prints into the output of every `ssh HOST COMMAND`"],
];

test("a file with a fault is named by a login, which goes on, and by the doctor", async () => {
  const lab = await newPod();
  await lab.sh("tar -cPf /tmp/shipped.tar /root/.bashrc /root/.profile /etc/bash.bashrc");
  for (const [file, line, effect] of FAULTS) {
    await lab.sh(`rm -f ~/.bash_profile; tar -xPf /tmp/shipped.tar; printf 'true\\n%s\\n' '${line}' > ${file}`);
    const told = `${file} ${effect}, at line 2: \`${line}\`.`;
    const { stdout, exitCode } = await logIn(lab);
    expect(stdout).toContain(`lab: ${told}`);
    expect(stdout).toContain(`nano +2 ${file}`);
    expect([exitCode, stdout.includes("in-42-/root/logs")], line).toEqual([7, true]);
    expect(await diagnosis(lab)).toMatchObject({ ok: false, detail: told });
  }
});

test("a file that hangs is named, and the command that fixes it runs", async () => {
  const lab = await newPod();
  await lab.sh("echo 'sleep 1000 & yes' > ~/.bashrc");
  expect((await lab.ssh(": > ~/.bashrc")).stderr).toContain(
    "/root/.bashrc keeps the shell from starting within 5 seconds, at line 1",
  );
  expect(await lab.ssh("pgrep -c -f '^sleep 1000'")).toMatchObject({ stdout: "0", stderr: "" });
});

test("lab shell tells of an exit too, and goes on; without its own script it names the fix", async () => {
  const lab = await newPod();
  await lab.sh("echo exit > ~/.bashrc");
  expect(await lab.run(["shell"], { input: TYPED })).toMatchObject({
    exitCode: 7,
    stdout: "in-42-/root/logs",
    stderr: expect.stringContaining("/root/.bashrc ends the shell"),
  });
  await lab.sh("rm /opt/lab/pod/login.sh");
  expect(await lab.run(["shell"])).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("lab up") });
  expect(await diagnosis(lab)).toMatchObject({ ok: false, fix: expect.stringContaining("lab up") });
});

test("a login shell that is missing is put right at the next login, which says so", async () => {
  const lab = await newPod();
  await lab.sh("usermod -s /bin/zsh root 2>/dev/null");
  const { stdout, exitCode } = await logIn(lab);
  expect(stdout).toContain("/etc/passwd gave root the login shell /bin/zsh");
  expect(exitCode).toBe(7);
  await lab.sh("usermod -s /usr/sbin/nologin root");
  expect((await diagnosis(lab)).detail).toContain("/usr/sbin/nologin");
});

test("the pod has rsync, and file transfers pass by a file that prints or exits", async () => {
  const lab = await newPod();
  await lab.sh("echo 'echo hello; exit' > ~/.bashrc");
  const copies = `cd /tmp; echo sent > a; scp a localhost:/tmp/b; scp -O b localhost:/tmp/c; rsync c localhost:/tmp/d
echo 'put d /tmp/e' | sftp -b - localhost >/dev/null; cat e`;
  expect(await lab.sh(`printf 'Port 2222\\n' > ~/.ssh/config; ${copies}`)).toBe("sent");
});

test("a learner in a class is told through the gateway and in the page's terminal, and fixes the faults there", async () => {
  const room = await servedClass("id\nann\n");
  await room.as("ann", "echo exit > ~/.bashrc; usermod -s /bin/zsh root");
  const { stdout } = await room.as("ann", "", { flags: ["-tt"], input: ": > ~/.bashrc; exit\n" });
  expect(stdout).toMatch(/login shell \/bin\/zsh.*\/root\/\.bashrc ends the shell/s);
  expect(await room.as("ann", "echo fine")).toMatchObject({ stdout: "fine", stderr: "" });

  await room.as("ann", "echo 'exec false' > ~/.profile");
  const terminal = await (await room.learner("ann")).connect("/api/pods/ann/terminal");
  await eventually(() => terminal.output).toContain("/root/.profile ends the shell");
  terminal.send({ input: "echo in-$((6 * 7))\r" });
  await eventually(() => terminal.output).toContain("in-42");
});
