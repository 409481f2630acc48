import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { textIn } from "#support/archives.js";
import { eventually } from "#support/eventually.js";
import { agentPids, newLab, sandboxesOf } from "#support/lab.js";
import { solveOverSsh } from "#support/solution.js";
import { BIN } from "#support/state.js";

test("a learner's way through ansplug, with each command as a process", async () => {
  const lab = newLab({ bin: BIN });
  const score = async () => (await lab.json("grade")).passed;
  const fingerprint = () =>
    lab.sh("find . -printf '%p %y %m %T@ %l\\n' | sort; find . -type f -exec sha256sum {} + | sort");

  // A fresh pod has the scaffold, and grades 0/8.
  expect(await lab.up()).toContain("ssh -p");
  expect(await lab.sh("pwd; ls -A out lessons")).toMatch(/^\/root\/ansplug\n[\s\S]*8\.md\n\nout:$/);
  expect(await lab.run(["grade"])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/0\/8 passed.*lab show 1/s),
  });
  const result = await lab.run(["exec", "--", "sh", "-c", "tr a-z A-Z; echo oops >&2; exit 7"], { input: "héllo" });
  expect(result).toMatchObject({ stdout: "HéLLO", stderr: "oops", exitCode: 7 });

  // The solution, run over SSH, grades 8/8, and grading leaves no trace.
  await solveOverSsh(lab);
  const before = await fingerprint();
  expect(await lab.ok("grade")).toContain("8/8 passed");
  expect(await fingerprint()).toBe(before);

  // An export grades like the pod.
  const file = join(lab.home, "work.tar.gz");
  await lab.ok("export", file);
  expect(await textIn(file, "./out/slug.txt")).toBe("web-server-01");
  expect((await lab.json("grade", "--exercise", "ansplug", "--from", file)).passed).toBe(8);

  // A reset makes a pod with new keys, and a restore brings the work back.
  const keys = () => lab.sh("cat /root/.ssh/id_ed25519.pub /var/lib/lab/host_key.pub");
  const oldKeys = (await keys()).split("\n");
  expect((await lab.run(["reset"])).stderr).toContain("--yes");
  await lab.ok("reset", "--yes");
  expect(await score()).toBe(0);
  expect((await keys()).split("\n").filter((key) => oldKeys.includes(key))).toEqual([]);
  await lab.ok("restore", "--yes");
  expect((await lab.json("status")).passed).toBe(8);
  expect(await score()).toBe(8);

  // The agent has graded, and its sandboxes end with it.
  const agents = agentPids(lab.home);
  expect(agents).toHaveLength(process.platform === "linux" ? 1 : 0);
  for (const agent of agents) expect(await sandboxesOf(agent)).not.toEqual([]);
  await lab.ok("down");
  for (const agent of agents) await eventually(() => sandboxesOf(agent)).toEqual([]);

  // A stopped pod is graded too, by a command that leaves no sandbox.
  expect((await lab.json("status")).state).toBe("stopped");
  const grading = lab.spawn(["grade", "1", "--no-cache"]);
  await eventually(() => sandboxesOf(grading.pid)).not.toEqual([]);
  expect((await grading).exitCode).toBe(0);
  expect(await sandboxesOf(grading.pid)).toEqual([]);
  expect((await lab.run(["exec", "--", "true"])).stderr).toContain("lab up");
  await lab.ok("up");
  await lab.ok("up");
  expect(await score()).toBe(8);

  // A purge removes the pod, and keeps a snapshot.
  await lab.ok("down", "--purge", "--yes");
  expect(await lab.containers()).toEqual([]);
  await lab.ok("up");
  expect(await score()).toBe(0);
  await lab.ok("restore", "--yes");
  expect(await score()).toBe(8);
  expect(readdirSync(join(lab.home, "pods/default"), { recursive: true }).join(" ")).not.toContain(".json");
  await lab.ok("doctor");
});
