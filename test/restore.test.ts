import { once } from "node:events";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { readArchive } from "../dist/common/workspace/disk.js";
import { digestOf, fileEntry, overlay } from "../dist/common/workspace/workspace.js";
import { KEPT } from "../dist/lab/app/retention.js";
import { connect } from "../dist/lab/engines/connect.js";
import { replaceWorkspace } from "../dist/lab/engines/live-workspace.js";
import { SnapshotStore } from "../dist/lab/pods/snapshots.js";
import { SHELL_EXERCISE, SOLVE_STEP_ONE } from "./support/class.js";
import { eventually, newLab } from "./support/lab.js";
import { listingOf, ODD_WORKSPACE, workspaces } from "./support/workspaces.js";

const lab = newLab();
const store = new SnapshotStore(join(lab.home, "pods/default"));
const snapshots = async () => (await lab.json("snapshots")).snapshots;
beforeAll(() => lab.up(SHELL_EXERCISE));

async function present(...flags) {
  const file = join(lab.home, "present.tar.gz");
  await lab.ok("export", file, "--yes", ...flags);
  return readArchive(file);
}

test("a plain restore undoes the reset, though the learner has checked since, and says which snapshot it took", async () => {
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
});

test("the list of snapshots shows each one's points", async () => {
  expect((await snapshots()).map(({ points }) => points)).toEqual([1, null, 0, null, 1]);
  expect(await lab.ok("snapshots")).toMatch(/not graded\n.*before reset.* 1, of 2 steps graded$/);
});

test("the snapshot behind a point outlives any number of later ones", async () => {
  await lab.sh('echo \'sed -n "s/^ERROR //p" "$1" | sort -u\' > causes.sh');
  await lab.ok("grade", "2");
  const [earner] = await snapshots();
  const add = (count) => {
    const workspace = overlay(new Map([["file", fileEntry(String(count))]]));
    return store.add(
      { workspace, digest: digestOf(workspace), takenAt: new Date().toISOString(), given: [] },
      "logs",
      "grade",
    );
  };
  for (let count = 0; count < KEPT.grade + 5; count++) await add(count);
  await lab.sh("rm causes.sh");
  await lab.run(["grade", "2"]);
  const kept = (await snapshots()).filter(({ reason }) => reason === "grade");
  expect(kept).toHaveLength(KEPT.grade + 1);
  expect(kept.at(-1)).toEqual(earner);
  expect((await present("--snapshot", earner.id)).has("causes.sh")).toBe(true);
});

test("any workspace comes back byte for byte through a reset and a restore", async () => {
  const engine = await connect({ name: "docker" });
  await fc.assert(
    fc.asyncProperty(
      workspaces.filter(({ size }) => size > 1),
      async (workspace) => {
        expect(await replaceWorkspace(engine, { id: `${lab.prefix}default`, root: "/root/logs" }, workspace)).toBe(
          true,
        );
        await lab.ok("reset", "--yes");
        expect(await lab.sh("ls")).toBe("lessons\nlogs");
        await lab.ok("restore", "--yes");
        expect(listingOf(await present())).toEqual(listingOf(workspace));
      },
    ),
    { seed: 1, numRuns: 6, examples: [[ODD_WORKSPACE]], endOnFailure: true },
  );
});

test("a restore leaves a shell open, and loses no write that is made meanwhile", async () => {
  await lab.ok("reset", "--yes");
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
  const [saved, now] = [await store.open(store.list()[0].digest), await present()];
  const textOf = (path) => [saved, now].map((workspace) => workspace.get(path)?.data.toString() ?? "").join("");
  const acknowledged = async (file) => (await lab.sh(`cat ${file}`)).split("\n");
  expect((await acknowledged("/tmp/files")).filter((n) => textOf(`file-${n}`) !== `${n}\n`)).toEqual([]);
  expect(textOf("held.log").split("\n")).toEqual(expect.arrayContaining(await acknowledged("/tmp/lines")));
  shell.stdin.end("here\n");
  expect(await shell).toMatchObject({ exitCode: 0, stdout: "in\nstill here" });
});

test("a pod that is too broken to restore in place is replaced", async () => {
  await lab.sh("echo last > last.txt; rm /usr/bin/python3 /usr/bin/tar");
  await lab.ok("restore", "1", "--yes");
  expect((await lab.ssh("cat logs/count.txt; command -v tar")).stdout).toBe("3\n/usr/bin/tar");
  expect((await store.open(store.list()[0].digest)).has("last.txt")).toBe(true);
});

test("someone who is logged in to their own pod is told of a reset", async () => {
  const { child: session } = await lab.startSsh("echo in; sleep 100", { flags: "-tt" });
  await once(session.stdout, "data");
  await lab.ok("reset", "--yes");
  expect((await session).stdout).toContain("`lab reset` is replacing this pod");
});
