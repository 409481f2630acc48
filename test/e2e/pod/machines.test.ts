import { expect, test } from "vitest";
import { removeNetwork } from "#lab/engines/docker/machine-network.js";
import { crashingAt } from "#support/crashing.js";
import { eventually } from "#support/eventually.js";
import { machinesExercise } from "#support/exercises.js";
import { folderWith } from "#support/folders.js";
import { agentPids, docker, newLab, newPod, sandboxesOf } from "#support/lab.js";
import { freePort } from "#support/ports.js";

const networksOf = (lab) => docker.listNetworks({ filters: { name: [lab.prefix] } });
const sandboxNetworksOf = (pid) => docker.listNetworks({ filters: { label: [`lab.sandbox.pid=${pid}`] } });

test("a learner's way with machines: they are named, entered, reset, kept and purged, on the host and in the pod", async () => {
  const lab = newLab();
  const on = (machine, script) => lab.sh(script, "--machine", machine);
  const marks = () => lab.sh("ssh one ls; ssh two ls");
  async function onHostAndInPod(words) {
    const outcome = await lab.run(words.split(" "));
    expect(await lab.ssh(`lab ${words}`)).toMatchObject(outcome);
    return outcome;
  }

  // up, status and machines name them.
  expect(await lab.up(machinesExercise())).toContain("It manages one and two");
  expect(await lab.ok("status")).toMatch(/machines +one running, two running/);
  expect((await onHostAndInPod("machines")).stdout).toMatch(/^machine +state +address\none +running +[\d.]+\ntwo/);
  const { machines } = JSON.parse((await onHostAndInPod("machines --format json")).stdout);
  expect(machines).toEqual(["one", "two"].map((name) => ({ name, state: "running", address: expect.any(String) })));
  expect(await onHostAndInPod("machines reset one db9")).toMatchObject({
    exitCode: 2,
    stderr: "lab: pair has no machine named db9.\nIts machines are one and two.",
  });
  await expect(removeNetwork(docker, `${lab.prefix}default`)).rejects.toThrow("active endpoints");

  // exec and shell get in as root without sshd or sudo.
  await on("one", "rm /usr/bin/sudo /usr/sbin/sshd /usr/lib/openssh/sshd-session");
  expect((await lab.ssh("ssh one true")).exitCode).toBe(255);
  const shell = await lab.run(["shell", "--machine", "one"], { input: "echo $(whoami) $HOSTNAME $PWD; exit 7" });
  expect(shell).toMatchObject({ exitCode: 7, stdout: "root one /root" });
  expect(await lab.run(["exec", "--machine", "db9", "true"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Its machines are one and two."),
  });

  // A reset in the pod renews the machine named, and nothing else.
  await Promise.all([on("two", "touch mark"), lab.sh("touch work")]);
  expect(await lab.ssh("lab machines reset --yes one")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^one is new.*\nRun your playbook again/s),
  });
  expect(await lab.sh("ssh one sudo whoami; ssh two sudo ls /root; ls work")).toBe("root\nmark\nwork");

  // A stopped machine says how to start it, and a reset on the host renews all.
  await lab.container("default.two").stop();
  expect((await onHostAndInPod("machines")).stdout).toMatch(/two +stopped.*two is not running/s);
  expect(await lab.run(["shell", "--machine", "two"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/two is not running.\nStart it with `lab up`/),
  });
  expect((await lab.json("machines", "reset")).reset).toEqual(["one", "two"]);
  expect(await on("two", "ls")).toBe("");

  // down and up keep their state, and so does a restore; a reset renews them.
  expect((await lab.ssh("ssh one touch mark")).exitCode).toBe(0);
  await lab.ok("down");
  expect((await lab.containers()).map(({ State }) => State)).toEqual(["exited", "exited", "exited"]);
  await lab.ok("up");
  expect(await marks()).toBe("mark");
  await lab.ok("reset", "--yes");
  expect(await marks()).toBe("");
  await lab.sh("ssh two touch later");
  await lab.ok("down");
  await lab.ok("restore", "--yes");
  expect(await marks()).toBe("later");

  // A purge leaves no machine and no network, nor a warm sandbox's.
  await lab.sh("echo ssh one touch mark > mark.sh; lab grade");
  const [agent] = agentPids(lab.home);
  await eventually(() => sandboxNetworksOf(agent)).not.toEqual([]);
  await lab.ok("down", "--purge", "--yes");
  expect([await lab.containers(), await networksOf(lab), await sandboxNetworksOf(agent)]).toEqual([[], [], []]);
});

test("doctor names a machine that lets nobody in and one that has stopped; a broken one holds up nothing else", async () => {
  const lab = await newPod(machinesExercise());
  const diagnosis = async () => (await lab.json("doctor")).checks.find(({ name }) => name === "machines");
  expect(await diagnosis()).toMatchObject({ ok: true });
  await lab.sh("ssh one sudo usermod --shell /bin/false ansible");
  await lab.sh("echo Nonsense yes >> /etc/ssh/sshd_config", "--machine", "two");
  await lab.container("default.two").stop();
  expect(await diagnosis()).toMatchObject({
    ok: false,
    detail: expect.stringMatching(/one .*two /s),
    fix: expect.stringContaining("lab machines reset one two"),
  });
  await lab.ok("down");
  expect(await lab.run(["up"])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("lab machines reset two"),
  });
  await lab.ok("machines", "reset", "one");
  expect(await lab.sh("ssh one hostname")).toBe("one");
});

test.for([2, 4, 7])("after a crash at request %i of up, the next up finishes the job", async (request) => {
  const lab = newLab();
  const up = ["up", machinesExercise(), "--port", String(await freePort())];
  expect((await lab.spawn(up, crashingAt(request))).signal).toBe("SIGKILL");
  await lab.ok(...up);
  expect(await lab.sh("ssh one cat /etc/setup-log; ssh two hostname")).toBe("made\ntwo");
  await lab.ok("down", "--purge", "--yes");
  expect([await lab.containers(), await networksOf(lab)]).toEqual([[], []]);
});

test("the machines of a grade that is killed end by themselves, and the next command removes their network", async () => {
  const [lab, exercise] = [newLab(), machinesExercise()];
  const grading = lab.spawn(["grade", "--from", folderWith({ "mark.sh": "sleep 15" }), "--exercise", exercise]);
  const running = async () => (await sandboxesOf(grading.pid)).filter(({ State }) => State === "running").length;
  await eventually(running).toBeGreaterThanOrEqual(3);
  grading.kill("SIGKILL");
  await eventually(running).toBe(0);
  await lab.spawn(["up", exercise, "--port", String(await freePort())]);
  expect([await sandboxesOf(grading.pid), await sandboxNetworksOf(grading.pid)]).toEqual([[], []]);
});
