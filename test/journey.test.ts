import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { docker, eventually, newLab, sandboxesOf } from "./support/lab.js";
import { solveOverSsh } from "./support/solution.js";

const lab = newLab();
const score = async () => (await lab.json("grade")).passed;
const fingerprint = () =>
  lab.sh("find . -printf '%p %y %m %T@ %l\\n' | sort; find . -type f -exec sha256sum {} + | sort");

describe("a learner's way through ansplug", () => {
  test("a fresh pod has the scaffold and grades 0/8", async () => {
    expect(await lab.up()).toContain("ssh -p");
    expect(await lab.sh("pwd; ls -A out lessons")).toMatch(/^\/root\/ansplug\n[\s\S]*8\.md\n\nout:$/);
    const { exitCode, stdout } = await lab.run(["grade"]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain("0/8 passed");
    expect(stdout).toContain("lab show 1");
  });

  test("the pod is confined, and reachable from loopback by key alone", async () => {
    const { HostConfig, Mounts } = await docker.getContainer(`${lab.prefix}default`).inspect();
    expect(HostConfig.PortBindings["2222/tcp"]).toMatchObject([{ HostIp: "127.0.0.1" }]);
    expect(HostConfig).toMatchObject({ CapDrop: ["ALL"], PidsLimit: 512, Memory: 2 ** 30, Privileged: false });
    expect(Mounts.map(({ Type }) => Type)).toEqual(["volume"]);
    const keyless = await lab.ssh("true", { flags: "-o PubkeyAuthentication=no" });
    expect(keyless.stderr).toContain("Permission denied (publickey)");
  });

  test("the solution, run over SSH, grades 8/8, and grading leaves no trace", async () => {
    await solveOverSsh(lab);
    const before = await fingerprint();
    const grading = lab.run(["grade"]);
    expect((await grading).stdout).toContain("8/8 passed");
    expect((await grading).exitCode).toBe(0);
    expect(await fingerprint()).toBe(before);
    expect(await sandboxesOf(grading.pid)).toEqual([]);
  });

  test("after reset 0/8, after restore 8/8", async () => {
    const keyOf = () => lab.sh("cat /root/.ssh/id_ed25519.pub /var/lib/lab/host_key.pub");
    const oldKeys = (await keyOf()).split("\n");
    expect((await lab.run(["reset"])).stderr).toContain("--yes");
    await lab.ok("reset", "--yes");
    expect(await score()).toBe(0);
    for (const key of oldKeys) expect(await keyOf()).not.toContain(key);
    await lab.ok("restore", "--yes");
    expect((await lab.json("status")).passed).toBe(8);
    expect(await score()).toBe(8);
  });

  test("a stopped pod grades 8/8, and so does the pod after up", async () => {
    await lab.ok("down");
    expect((await lab.json("status")).state).toBe("stopped");
    expect((await lab.json("grade", "1", "--no-cache")).passed).toBe(1);
    expect((await lab.run(["exec", "--", "true"])).stderr).toContain("lab up");
    await lab.ok("up");
    await lab.ok("up");
    expect(await score()).toBe(8);
  });

  test("exec passes input, both outputs and the exit code through", async () => {
    const result = await lab.run(["exec", "--", "sh", "-c", "tr a-z A-Z; echo oops >&2; exit 7"], { input: "héllo" });
    expect(result).toMatchObject({ stdout: "HéLLO", stderr: "oops", exitCode: 7 });
  });

  test("an export grades like the pod", async () => {
    const file = join(lab.home, "work.tar.gz");
    await lab.ok("export", file);
    expect((await execa("tar", ["-xzOf", file, "./out/slug.txt"])).stdout).toBe("web-server-01");
    expect((await lab.json("grade", "--exercise", "ansplug", "--from", file)).passed).toBe(8);
  });

  test("the pod outlives its sshd, and grades with sshd broken", async () => {
    await lab.sh("pkill -9 sshd");
    await eventually(async () => (await lab.ssh("echo back")).stdout).toBe("back");
    await lab.sh("echo Nonsense yes >> /etc/ssh/sshd_config; pkill sshd");
    expect((await lab.json("grade", "1", "--no-cache")).passed).toBe(1);
    expect(await lab.run(["up"])).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("Nonsense") });
    expect((await lab.json("doctor")).checks.find(({ name }) => name === "port")).toMatchObject({ ok: false });
  });

  test("a purge removes the pod and keeps a snapshot", async () => {
    await lab.ok("down", "--purge", "--yes");
    expect(await lab.containers()).toEqual([]);
    await lab.ok("up");
    expect(await score()).toBe(0);
    await lab.ok("restore", "--yes");
    expect(await score()).toBe(8);
    expect(JSON.parse(readFileSync(join(lab.home, "pods/default/pod.json"), "utf8")).format).toBe(1);
    await lab.ok("doctor");
  });
});
