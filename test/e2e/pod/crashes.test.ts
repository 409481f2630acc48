import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { capture } from "#lab/engines/capture.js";
import { connect } from "#lab/engines/connect.js";
import { NO_NEEDS } from "#lab/engines/engine.js";
import { ownAttempt } from "#lab/model/open-attempt.js";
import { lockFolder } from "#lab/pods/lock.js";
import { markPending } from "#lab/workspace/replace.js";
import { save } from "#lab/workspace/save.js";
import { crashingAt } from "#support/crashing.js";
import { eventually } from "#support/eventually.js";
import { SOLVE_STEP_ONE } from "#support/exercises.js";
import { newPod } from "#support/lab.js";
import { workspaceOf } from "#support/workspaces.js";

test.for([["reset"], ["restore", "1"]])("kill -9 at each stage of %s loses no file", async (command) => {
  const lab = await newPod();
  await lab.sh("echo mine > notes.txt");
  await lab.run(["grade"]);
  for (let stage = 1; ; stage++) {
    const name = `${command[0]}-${stage}.txt`;
    await lab.sh(`echo work > ${name}`);
    const { signal, exitCode } = await lab.spawn([...command, "--yes"], crashingAt(stage));
    if (!signal) {
      expect({ exitCode, crashed: stage > 2 }).toEqual({ exitCode: 0, crashed: true });
      return;
    }
    // This waits for the dead command's lock to lapse, by when the engine has carried out its last request.
    await lab.ok("up");
    const inPod = await lab.sh("ls");
    expect(inPod).toContain("lessons");
    expect(inPod.includes(name) || (await lab.saved()).some((workspace) => workspace.has(name)), name).toBe(true);
  }
});

test("given work that a crash left in the pod earns nothing", async () => {
  const lab = await newPod();
  await lab.ok("reset", "--to", "2", "--yes");
  expect((await lab.spawn(["reset", "--yes"], crashingAt(4))).signal).toBe("SIGKILL");
  await (await lockFolder(join(lab.home, "pods/default"))).release();
  expect((await lab.json("status")).state).toBe("interrupted");
  // The crash came as the old container was being removed. The learner goes on in one like it.
  const [engine, id] = [await connect({ name: "docker" }), `${lab.prefix}default`];
  await engine.remove(id, { workspace: false });
  await engine.create({ id, root: "/root/logs" }, { image: await engine.findImage(NO_NEEDS) });
  await engine.start(id);
  await capture(engine, id, ["touch", "/root/logs/more"]);
  await lab.ok("up");
  expect((await lab.json("snapshots")).snapshots[0]).toMatchObject({ reason: "restore", given: ["1"] });
  await lab.ok("down", "--purge", "--yes");
  await lab.ok("up");
  expect((await lab.json("status")).points).toBe(0);
});

test("a catch-up that is cut short and run again leaves the earlier work the learner's own", async () => {
  const lab = await newPod();
  await lab.sh(`${SOLVE_STEP_ONE}; touch mine`);
  await lab.ok("down");
  const attempt = ownAttempt(lab.openApp(), "default");
  // As far as a catch-up gets before it touches the engine.
  await attempt.change(async () => {
    const { snapshot } = await save(attempt, "reset", {});
    await markPending(attempt, { by: "reset", workspace: workspaceOf({}), solved: ["1"], replaced: snapshot.id });
  });
  await lab.ok("reset", "--to", "2", "--yes");
  await lab.ok("restore", "--yes");
  expect((await lab.json("grade", "1")).steps[0]).toMatchObject({ status: "pass", given: false });
});

test("a command that has lost its lock stops, and leaves the pod to the lock's new holder", async () => {
  const lab = await newPod();
  const folder = join(lab.home, "pods/default");
  await lab.sh("echo mine > notes.txt");
  const resetting = lab.spawn(["reset", "--yes"], crashingAt(1, "SIGSTOP"));
  await eventually(() => readFileSync(`/proc/${resetting.pid}/stat`, "utf8")).toMatch(/\) T /);
  utimesSync(join(folder, "lock"), 0, 0);
  const lock = await lockFolder(folder);
  resetting.kill("SIGCONT");
  expect(await resetting).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("lost its lock") });
  expect(existsSync(join(folder, "lock"))).toBe(true);
  await lock.release();
  expect(await lab.sh("cat notes.txt")).toBe("mine");
});
