import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { SnapshotStore } from "../dist/lab/pods/snapshots.js";
import { crashingAt, docker, newLab } from "./support/lab.js";

const lab = newLab();
const container = () => docker.getContainer(`${lab.prefix}default`);
const snapshots = new SnapshotStore(join(lab.home, "pods/default"));
beforeAll(() => lab.up());

test("work removed with rm -rf after a grade comes back", async () => {
  await lab.sh("echo mine > notes.txt; chmod 600 notes.txt; ln -s notes.txt link; mkdir empty");
  await lab.run(["grade"]);
  await lab.run(["grade"]);
  expect((await lab.json("snapshots")).snapshots).toMatchObject([{ id: "1", reason: "grade" }]);
  await lab.sh("rm -rf /root/ansplug || true");
  await lab.run(["grade"]);
  await lab.ok("restore", "--yes");
  expect(await lab.sh("cat link; stat -c %a notes.txt; ls -d empty")).toBe("mine\n600\nempty");
});

test.for([["reset"], ["restore", "1"]])("kill -9 at each stage of %s loses no file", async (command) => {
  for (let stage = 1; ; stage++) {
    const name = `${command[0]}-${stage}.txt`;
    await lab.sh(`echo work > ${name}`);
    const env = crashingAt(stage);
    const { signal, exitCode } = await lab.run([...command, "--yes"], { env });
    if (!signal) {
      expect({ exitCode, crashed: stage > 2 }).toEqual({ exitCode: 0, crashed: true });
      return;
    }
    // The dead command's lock lapses by itself; after the first stage, the test does not wait for that.
    const lock = join(lab.home, "pods/default/lock");
    if (stage > 1 && existsSync(lock)) utimesSync(lock, 0, 0);
    await lab.ok("up");
    const inPod = await lab.sh("ls");
    const saved = await Promise.all(snapshots.list().map(({ digest }) => snapshots.open(digest)));
    expect(inPod).toContain("lessons");
    expect(inPod.includes(name) || saved.some((workspace) => workspace.has(name)), name).toBe(true);
  }
});

test("an over-limit workspace blocks a reset, and --skip-large is the way through", async () => {
  await lab.sh("echo small > out/small.txt; truncate -s 60M out/big.bin");
  const { Id, State } = await container().inspect();
  const refused = await lab.run(["reset", "--yes"]);
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toMatch(/out\/big\.bin is 60 MB.*nothing was changed\.\n.*--skip-large/);
  expect(await container().inspect()).toMatchObject({ Id, State: { Running: true, StartedAt: State.StartedAt } });
  expect(await lab.ok("reset", "--yes", "--skip-large")).toContain("out/big.bin");
  await lab.ok("restore", "--yes");
  expect(await lab.sh("ls out")).toBe("small.txt");
});

test("--skip-large keeps the work among a flood of empty files, hard links and a terabyte of nothing", async () => {
  await lab.sh("echo work > new.txt; seq 31000 | xargs touch; truncate -s 30M one; ln one two; truncate -s 1T endless");
  expect(await lab.ok("reset", "--yes", "--skip-large")).toContain("among them endless");
  const saved = await snapshots.open(snapshots.list()[0].digest);
  expect(["new.txt", "out/small.txt"].map((path) => saved.get(path)?.data.toString())).toEqual(["work\n", "small\n"]);
});

test("an image upgrade keeps the workspace", async () => {
  await lab.sh("echo kept > upgrade.txt");
  const { Config, HostConfig, Image } = await container().inspect();
  const older = await container().commit({ pause: false });
  await container().remove({ force: true });
  await docker.createContainer({ name: `${lab.prefix}default`, ...Config, Image: older.Id, HostConfig });
  await lab.ok("up");
  expect((await container().inspect()).Image).toBe(Image);
  expect(await lab.sh("cat upgrade.txt")).toBe("kept");
  await docker.getImage(older.Id).remove();
});

test("a pod that was pruned from the engine comes back from its newest snapshot", async () => {
  await container().remove({ force: true });
  await docker.getVolume(`${lab.prefix}default`).remove();
  expect((await lab.run(["up"])).stderr).toContain("Bringing back snapshot");
  expect(await lab.sh("cat upgrade.txt")).toBe("kept");
});
