import { createServer } from "node:net";
import { expect, test } from "vitest";
import { eventually } from "#support/eventually.js";
import { logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { docker, newLab, newPod } from "#support/lab.js";
import { freePort } from "#support/ports.js";
import { expectRefusal } from "#support/refusal.js";

test("an unknown exercise and a busy port are exit 2; then the pod is confined, and reachable from loopback by key alone", async () => {
  const [lab, exercise, port] = [newLab(), logsExercise(), await freePort()];
  expectRefusal(await lab.run(["up", "nosuch"]), 2, ["no exercise", "ansplug"]);
  const squatter = createServer().listen(port, "127.0.0.1");
  const refused = await lab.run(["up", exercise, "--port", String(port)]).finally(() => squatter.close());
  expectRefusal(refused, 2, [`Port ${port}`, "--port"]);
  await lab.up(exercise);
  expect((await lab.ssh("ls logs")).stdout).toBe("lessons\nlogs");
  const { HostConfig, Mounts } = await lab.container().inspect();
  expect(HostConfig.PortBindings["2222/tcp"]).toMatchObject([{ HostIp: "127.0.0.1" }]);
  expect(HostConfig).toMatchObject({ CapDrop: ["ALL"], PidsLimit: 512, Memory: 2 ** 30, Privileged: false });
  expect(Mounts.map(({ Type }) => Type)).toEqual(["volume"]);
  const keyless = await lab.ssh("true", { flags: "-o PubkeyAuthentication=no" });
  expect(keyless.stderr).toContain("Permission denied (publickey)");
  expectRefusal(await lab.run(["restore", "7", "--yes"]), 2, ["no snapshot 7", "lab snapshots"]);
  expectRefusal(await lab.run(["up", "ansplug"]), 2, ["holds the exercise"]);
});

test("the pod outlives its sshd, and grades with sshd broken", async () => {
  const lab = await newPod(logsExercise({ runs: true }));
  await lab.sh(`${SOLVE_STEP_ONE}; pkill -9 sshd`);
  await eventually(async () => (await lab.ssh("echo back")).stdout).toBe("back");
  await lab.sh("echo Nonsense yes >> /etc/ssh/sshd_config; pkill sshd");
  expect((await lab.json("grade", "1")).passed).toBe(1);
  expect(await lab.run(["up"])).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("Nonsense") });
  expect((await lab.json("doctor")).checks.find(({ name }) => name === "port")).toMatchObject({ ok: false });
});

test("an image upgrade keeps the workspace, and a pod that was pruned comes back from its newest snapshot", async () => {
  const lab = await newPod();
  const name = `${lab.prefix}default`;
  await lab.sh("echo kept > upgrade.txt");
  const { Config, HostConfig, Image } = await lab.container().inspect();
  const older = await lab.container().commit({ pause: false });
  await lab.container().remove({ force: true });
  await docker.createContainer({ name, ...Config, Image: older.Id, HostConfig });
  await lab.ok("up");
  expect((await lab.container().inspect()).Image).toBe(Image);
  expect(await lab.sh("cat upgrade.txt")).toBe("kept");
  await docker.getImage(older.Id).remove();

  await lab.container().remove({ force: true });
  await docker.getVolume(name).remove();
  expect((await lab.run(["up"])).stderr).toContain("Bringing back snapshot");
  expect(await lab.sh("cat upgrade.txt")).toBe("kept");
});
