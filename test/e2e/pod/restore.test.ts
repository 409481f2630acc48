import { once } from "node:events";
import fc from "fast-check";
import { expect, test } from "vitest";
import { connect } from "#lab/engines/connect.js";
import { replaceWorkspace } from "#lab/engines/live-workspace.js";
import { KEPT } from "#lab/workspace/retention.js";
import { eventually } from "#support/eventually.js";
import { SOLVE_STEP_ONE, SOLVE_STEP_TWO } from "#support/exercises.js";
import { newPod } from "#support/lab.js";
import { listingOf, ODD_WORKSPACE, workspaces } from "#support/workspaces.js";

const snapshotsIn = async (lab) => (await lab.json("snapshots")).snapshots;

test("work removed with rm -rf after a grade comes back", async () => {
  const lab = await newPod();
  await lab.sh("echo mine > notes.txt; chmod 600 notes.txt; ln -s notes.txt link; mkdir empty");
  await lab.run(["grade"]);
  await lab.run(["grade"]);
  expect(await snapshotsIn(lab)).toMatchObject([{ id: "1", reason: "grade" }]);
  await lab.sh("rm -rf /root/logs || true");
  await lab.run(["grade"]);
  await lab.ok("restore", "--yes");
  expect(await lab.sh("cat link; stat -c %a notes.txt; ls -d empty")).toBe("mine\n600\nempty");
});

test("a plain restore undoes the reset, though the learner has checked since, and each snapshot shows its points", async () => {
  const lab = await newPod();
  await lab.sh(`${SOLVE_STEP_ONE}; ln -s ../notes.txt notes.txt`);
  await lab.run(["grade"]);
  await lab.ok("reset", "--to", "2", "--yes");
  await lab.ok("reset", "--yes");
  await lab.sh("echo 'echo 0' > count.sh");
  await lab.run(["grade"]);
  await lab.sh("touch later");
  expect(await lab.ok("restore", "--yes")).toMatch(
    /^Snapshot 1, .*\nIt is the work from before the reset.*\n.*saved as snapshot 4/,
  );
  expect(await lab.sh("readlink notes.txt; cat count.txt")).toBe("../notes.txt\n3");
  expect(await lab.ok("restore", "--yes")).toMatch(/^Snapshot 4, /);
  expect((await snapshotsIn(lab)).map(({ points }) => points)).toEqual([1, null, 0, null, 1]);
  expect(await lab.ok("snapshots")).toMatch(/not graded\n.*before reset.* 1, of 2 steps graded$/);
});

test("the snapshot behind a point outlives any number of later ones", async () => {
  const lab = await newPod();
  await lab.sh(SOLVE_STEP_TWO);
  await lab.ok("grade", "2");
  const [earner] = await snapshotsIn(lab);
  for (let count = 0; count < KEPT.grade + 5; count++) await lab.addSnapshot({ file: String(count) });
  await lab.sh("rm causes.sh; touch other");
  await lab.run(["grade", "2"]);
  const kept = (await snapshotsIn(lab)).filter(({ reason }) => reason === "grade");
  expect(kept).toHaveLength(KEPT.grade + 1);
  expect(kept.at(-1)).toEqual(earner);
  expect((await lab.exported("--snapshot", earner.id)).has("causes.sh")).toBe(true);
});

// The engine suite tries many more workspaces.
test("any workspace comes back byte for byte through a reset and a restore", async () => {
  const [lab, engine] = [await newPod(), await connect({ name: "docker" })];
  const pod = { id: `${lab.prefix}default`, root: "/root/logs" };
  const comesBack = async (workspace) => {
    expect(await replaceWorkspace(engine, pod, workspace)).toBe(true);
    await lab.ok("reset", "--yes");
    expect(await lab.sh("ls")).toBe("lessons\nlogs");
    await lab.ok("restore", "--yes");
    expect(listingOf(await lab.exported())).toEqual(listingOf(workspace));
  };
  const withFiles = workspaces.filter(({ size }) => size > 1);
  const runs = { seed: 1, numRuns: 3, examples: [[ODD_WORKSPACE]], endOnFailure: true };
  await fc.assert(fc.asyncProperty(withFiles, comesBack), runs);
});

test("a restore leaves a shell open, and loses no write that is made meanwhile", async () => {
  const lab = await newPod();
  await lab.addSnapshot({ earlier: "work" });
  const { child: shell } = await lab.startSsh("echo in; read line; echo still $line");
  await once(shell.stdout, "data");
  // Each write is acknowledged outside the workspace, once it has been made.
  const writers = `cd /root/logs
(for ((n = 1; ; n++)); do [ -e /tmp/stop ] && break; sh -c "echo $n > file-$n" && echo $n >> /tmp/files; sleep 0.01; done) &
(exec 3>> held.log; for ((n = 1; ; n++)); do [ -e /tmp/stop ] && break; echo $n >&3; echo $n >> /tmp/lines; sleep 0.01; done) &`;
  await lab.sh(`{ ${writers} } >/dev/null 2>&1`);
  await eventually(() => lab.sh("cat /tmp/files /tmp/lines 2>/dev/null | wc -l").then(Number)).toBeGreaterThan(20);
  await lab.ok("restore", "--yes");
  await lab.sh("touch /tmp/stop; sleep 0.5");
  const [[saved], now] = [await lab.saved(), await lab.exported()];
  const textOf = (path) => [saved, now].map((workspace) => workspace.get(path)?.data.toString() ?? "").join("");
  const acknowledged = async (file) => (await lab.sh(`cat ${file}`)).split("\n");
  expect((await acknowledged("/tmp/files")).filter((n) => textOf(`file-${n}`) !== `${n}\n`)).toEqual([]);
  expect(textOf("held.log").split("\n")).toEqual(expect.arrayContaining(await acknowledged("/tmp/lines")));
  shell.stdin.end("here\n");
  expect(await shell).toMatchObject({ exitCode: 0, stdout: "in\nstill here" });
});

test("a pod that is too broken to restore in place is replaced", async () => {
  const lab = await newPod();
  await lab.addSnapshot({ earlier: "work\n" });
  await lab.sh("echo last > last.txt; rm /usr/bin/python3 /usr/bin/tar");
  await lab.ok("restore", "1", "--yes");
  expect((await lab.ssh("cat logs/earlier; command -v tar")).stdout).toBe("work\n/usr/bin/tar");
  expect((await lab.saved())[0].has("last.txt")).toBe(true);
});

test("someone who is logged in to their own pod is told of a reset", async () => {
  const lab = await newPod();
  const { child: session } = await lab.startSsh("echo in; sleep 100", { flags: "-tt" });
  await once(session.stdout, "data");
  await lab.ok("reset", "--yes");
  expect((await session).stdout).toContain("`lab reset` is replacing this pod");
});
