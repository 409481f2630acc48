import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { readTar } from "#common/workspace/archive.js";
import { digestOf, fileEntry, overlay } from "#common/workspace/workspace.js";
import { Runner } from "#grader/sandbox/runner.js";
import { FIRST_SIZE } from "#lab/workspace/shells.js";
import { eventually, follow } from "#support/eventually.js";
import { ROOT } from "#support/folders.js";
import { apartConformanceOf } from "./apart-conformance.js";
import { runningPod, unmadePod } from "./engine-pod.js";
import { trialBuild } from "./trial-build.js";
import { workspaceConformanceOf } from "./workspace-conformance.js";

/** What every engine must do. */
export function describeEngine(choice) {
  describe(`the engine ${choice.name}`, () => conformanceOf(choice));
  describe(`workspaces on the engine ${choice.name}`, () => workspaceConformanceOf(choice));
  describe(`looking from outside a pod on the engine ${choice.name}`, () => apartConformanceOf(choice));
}

const FIRST = overlay(
  new Map([
    [`deep/${"日本語".repeat(20)}`, fileEntry(randomBytes(300_000), 0o600)],
    ["link", { ...fileEntry("/etc/passwd", 0o777), type: "symlink" }],
  ]),
);

function conformanceOf(choice) {
  test("knows nothing of a pod that was never made", async () => {
    const { engine, pod } = await unmadePod(choice);
    expect(await engine.find(pod.id)).toBeUndefined();
    expect(await engine.hasWorkspace(pod.id)).toBe(false);
    expect(await engine.capacity()).toBeGreaterThan(0);
    await engine.stop(pod.id);
  });

  test("makes a pod with exactly the given workspace, and starts it twice without harm", async () => {
    const { engine, image, prefix, pod, read } = await unmadePod(choice);
    await engine.renew(pod, { image }, FIRST);
    await engine.start(pod.id);
    await engine.start(pod.id);
    expect(await engine.find(pod.id)).toMatchObject({ running: true, imageIdentity: image.identity, root: pod.root });
    expect(await engine.list(prefix)).toEqual(new Map([[pod.id, true]]));
    expect(digestOf(await read())).toBe(digestOf(FIRST));
    expect(digestOf(await engine.readWorkspace(pod, readTar, true))).toBe(digestOf(FIRST));
    await eventually(async () => (await engine.diskUsage(prefix)).get(pod.id) ?? 0).toBeGreaterThanOrEqual(300_000);
  });

  test("carries input, both outputs and the exit code, and gives no privilege", async () => {
    const { sh } = await runningPod(choice, FIRST);
    expect(await sh("wc -c; echo oops >&2; exit 7", randomBytes(2 << 20))).toEqual({
      stdout: "2097152\n",
      stderr: "oops\n",
      exitCode: 7,
    });
    expect(
      (
        await sh(
          "grep NoNewPrivs /proc/self/status; ls /var/run/secrets/kubernetes.io; mknod /tmp/disk b 8 0 || echo refused",
        )
      ).stdout,
    ).toMatch(/^NoNewPrivs:\s1\nrefused\n$/);
  });

  test("lets a pod without a port reach its own sshd as localhost", async () => {
    const { sh } = await runningPod(choice, FIRST);
    await eventually(async () => (await sh("ssh -p 2222 localhost echo here")).stdout).toBe("here\n");
  });

  // On Kubernetes that is the job of a NetworkPolicy.
  test.skipIf(choice.name === "kubernetes")("gives a pod without a port no interface but its loopback", async () => {
    const { sh } = await runningPod(choice, FIRST);
    expect((await sh("ls /sys/class/net")).stdout).toBe("lo\n");
  });

  test("gives a terminal of the size asked for", async () => {
    const { engine, pod } = await runningPod(choice, FIRST);
    const child = await engine.exec(
      pod.id,
      ["sh", "-c", 'until [ "$(stty size)" = "31 97" ]; do sleep 0.05; done; echo $TERM'],
      { columns: 97, rows: 31 },
    );
    expect(await text(child.stdout)).toContain("xterm");
    expect(await child.exitCode).toBe(0);
  });

  test("a terminal that is resized as it opens keeps the later size", async () => {
    const { engine, pod } = await runningPod(choice, FIRST);
    for (let rows = 30; rows < 38; rows++) {
      const child = await engine.exec(pod.id, ["sh", "-c", "while read -r _; do stty size; done"], FIRST_SIZE);
      child.resize({ columns: 97, rows });
      const screen = follow(child.stdout);
      await eventually(() => {
        child.stdin.write("\r");
        return screen.text.match(/\d+ \d+/g)?.at(-1);
      }).toBe(`${rows} 97`);
      child.stdin.write("\x04");
      await child.exitCode;
    }
  });

  test("closes a process's input when its connection is dropped", async () => {
    const { engine, pod, sh } = await runningPod(choice, FIRST);
    const child = await engine.exec(pod.id, ["sh", "-c", "echo up; cat; touch /tmp/ended"]);
    await once(child.stdout, "data");
    child.disconnect();
    await eventually(async () => (await sh("test -e /tmp/ended")).exitCode).toBe(0);
  });

  test("shows each call with LAB_DEBUG=1, but not its arguments", async () => {
    const { prefix, pod } = await runningPod(choice, FIRST);
    const script = `
      import { capture } from "./dist/lab/engines/capture.js";
      import { connect } from "./dist/lab/engines/connect.js";
      const engine = await connect(${JSON.stringify(choice)});
      await engine.hasWorkspace("${prefix}none");
      await capture(engine, "${pod.id}", ["echo", "secret"]);`;
    const run = (LAB_DEBUG) => execa("node", ["--input-type=module"], { input: script, cwd: ROOT, env: { LAB_DEBUG } });
    const { stderr } = await run("1");
    expect(stderr).toMatch(new RegExp(`^lab debug: GET /\\S+/${prefix}none 404 \\d+ ms$`, "m"));
    expect(stderr).toMatch(/^lab debug: (GET|POST) \S*\/exec\S* 101 \d+ ms$/m);
    expect(stderr).not.toContain("secret");
    expect((await run("")).stderr).not.toContain("lab debug");
  });

  test("keeps the engine's own error as the cause of ours", async () => {
    const { engine, prefix } = await unmadePod(choice);
    await expect(engine.exec(`${prefix}none`, ["true"])).rejects.toMatchObject({
      message: expect.stringContaining("could not run a command in the pod"),
      cause: expect.any(Error),
    });
  });

  test("is not held up by an abandoned read", async () => {
    const { engine, pod, sh } = await runningPod(choice, FIRST);
    await expect(engine.readWorkspace(pod, () => Promise.reject(new Error("enough")))).rejects.toThrow("enough");
    expect((await sh("echo kept > /root/work/note")).exitCode).toBe(0);
  });

  test("reads the workspace of a stopped pod, which outlives the pod", async () => {
    const { engine, image, pod, sh, read } = await runningPod(choice, FIRST);
    await sh("echo kept > /root/work/note");
    await engine.stop(pod.id);
    expect((await read()).has("note")).toBe(true);
    expect((await engine.find(pod.id)).running).toBe(false);
    await engine.remove(pod.id, { workspace: false });
    expect([await engine.find(pod.id), await engine.hasWorkspace(pod.id)]).toEqual([undefined, true]);
    await engine.create(pod, { image });
    expect([...(await read()).keys()]).toEqual(expect.arrayContaining(["note", "link"]));
  });

  test("renews a workspace without leftovers, and removes all", async () => {
    const { engine, image, prefix, pod, read } = await runningPod(choice, FIRST);
    await engine.renew(pod, { image }, overlay());
    expect([...(await read()).keys()]).toEqual(["."]);
    await engine.remove(pod.id, { workspace: true });
    expect([await engine.list(prefix), await engine.hasWorkspace(pod.id)]).toEqual([new Map(), false]);
  });

  test.skipIf(choice.name === "kubernetes")("builds an image, with the user's proxy", async () => {
    const { image } = await unmadePod(choice);
    vi.stubEnv("https_proxy", "http://proxy.test");
    const building = trialBuild(choice, image.reference, 'echo "through $HTTPS_PROXY"');
    expect(await building.finally(() => vi.unstubAllEnvs())).toContain("through http://proxy.test");
  });

  test("opens a sandbox with sshd and a read-only system", async () => {
    const { engine, image, pod } = await unmadePod(choice);
    const sandbox = await engine.openSandbox(image);
    try {
      const runner = new Runner(sandbox, pod.root);
      await runner.load(FIRST);
      const { stdout } = await runner.shell("ssh -p 2222 127.0.0.1 ls work; touch /etc/x || echo read-only");
      expect(stdout).toBe("deep\nlink\nread-only\n");
    } finally {
      await sandbox.dispose();
    }
  });
}
