import { randomBytes } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { SystemError } from "#common/errors.js";
import { readTar } from "#common/workspace/archive.js";
import { digestOf, fileEntry, overlay } from "#common/workspace/workspace.js";
import { Runner } from "#grader/sandbox/runner.js";
import { capture } from "#lab/engines/capture.js";
import { NO_NEEDS } from "#lab/engines/engine.js";
import { KubernetesEngine } from "#lab/engines/kubernetes/engine.js";
import { eventually } from "#support/eventually.js";
import { EXHAUST_ALL, endedBy, FAILED_FOR_MEMORY, gradeScript } from "#support/lost-sandboxes.js";
import { startFaultyProxy } from "./faulty-proxy.js";

/** What goes wrong on a busy cluster. It must hold no other pod of lab's meanwhile. */
export function clusterFaults(kubectl) {
  const pod = { id: "lab-faults", root: "/root/work" };
  const workspace = overlay(new Map([["large", fileEntry(randomBytes(500_000))]]));
  let proxy: Awaited<ReturnType<typeof startFaultyProxy>>;
  let engine: KubernetesEngine;
  let image: Awaited<ReturnType<KubernetesEngine["findImage"]>>;
  const openSandbox = () => engine.openSandbox(image);
  const sh = async (script) => (await capture(engine, pod.id, ["sh", "-c", script])).stdout;
  const sandboxName = async () =>
    (await kubectl(["get", "pods", "--selector=app.kubernetes.io/component=sandbox", "--output=name"])).stdout.slice(4);

  /** The first try of each such request meets the fault. Gives those that have. */
  function failFirst(fault, isChosen) {
    const met = new Set();
    proxy.faultFor = (request) => {
      const key = `${request.method} ${request.url
        .split("?")[0]
        .split("/lab/")[1]
        .replace(/\/lab-[^/]*/, "")}`;
      return isChosen(request) && !met.has(key) && met.add(key) && fault;
    };
    return met;
  }
  const isWrite = ({ method }) => method !== "GET";
  const isStream = ({ headers }) => headers.upgrade;

  async function startPod() {
    await engine.create(pod, { image });
    await engine.start(pod.id);
  }

  async function cordon() {
    await kubectl(["cordon", "node1"]);
    onTestFinished(() => kubectl(["uncordon", "node1"]));
  }

  beforeAll(async () => {
    proxy = await startFaultyProxy(process.env.KUBECONFIG);
    vi.stubEnv("KUBECONFIG", proxy.kubeconfig);
    engine = new KubernetesEngine({ name: "kubernetes" });
    vi.unstubAllEnvs();
    image = await engine.findImage(NO_NEEDS);
  });
  afterEach(() => {
    failFirst(undefined, () => false);
    return engine.remove(pod.id, { workspace: true });
  });
  afterAll(() => proxy.stop());

  test.for(["conflict", "before", "after", "midway"])(
    "each write survives the fault `%s`, in a quota that has no room for a second try",
    async (fault) => {
      await kubectl(["create", "quota", "tight", "--hard=pods=1,persistentvolumeclaims=1"]);
      onTestFinished(() => kubectl(["delete", "quota", "tight"]));
      const met = failFirst(fault, isWrite);
      await engine.create(pod, { image });
      await engine.create(pod, { image });
      await engine.start(pod.id);
      expect((await engine.find(pod.id)).running).toBe(true);
      await engine.remove(pod.id, { workspace: true });
      expect((await kubectl(["get", "pods,persistentvolumeclaims,networkpolicies", "--output=name"])).stdout).toBe("");
      const kinds = ["networkpolicies", "persistentvolumeclaims", "pods"];
      expect(met).toEqual(
        new Set([...kinds.flatMap((kind) => [`POST ${kind}`, `DELETE ${kind}`]), "PATCH persistentvolumeclaims"]),
      );
    },
  );

  test("a workspace whose stream drops is written again", async () => {
    const met = failFirst("midway", isStream);
    await engine.renew(pod, { image }, workspace);
    expect(digestOf(await engine.readWorkspace(pod, readTar))).toBe(digestOf(workspace));
    expect(met.size).toBe(1);
  });

  test("a command whose handshake is lost runs once, and a terminal's is not tried again", async () => {
    await startPod();
    proxy.beforeLoss = () =>
      eventually(() => sh('pgrep -f "[l]ab_command" | grep -vx $PPID; cat /tmp/runs')).not.toBe("");
    failFirst("after", isStream);
    expect(await sh("echo ran >> /tmp/runs; cat /tmp/runs")).toBe("ran\n");
    proxy.beforeLoss = async () => {};
    failFirst("after", isStream);
    await expect(engine.exec(pod.id, ["true"], { columns: 80, rows: 24 })).rejects.toThrow("socket hang up");
  });

  test("a command that leaves much of its input unread ends", async () => {
    await startPod();
    const command = ["sh", "-c", "head -c 2; exit 7"];
    expect(await capture(engine, pod.id, command, Buffer.alloc(4 << 20, "x"))).toEqual({
      stdout: "xx",
      stderr: "",
      exitCode: 7,
    });
    await eventually(() => sh("pgrep -x cat")).toBe("");
  });

  test("a sandbox whose attachment is lost is replaced", async () => {
    const met = failFirst("after", isStream);
    const sandbox = await openSandbox();
    const runner = new Runner(sandbox, pod.root);
    await runner.load(overlay());
    expect((await runner.shell("echo here")).stdout).toBe("here\n");
    await sandbox.dispose();
    expect([met.size, await sandboxName()]).toEqual([1, ""]);
  });

  test("a sandbox that runs out of memory fails its own step alone", async () => {
    expect(await gradeScript(EXHAUST_ALL, openSandbox)).toEqual({
      failures: [undefined, expect.stringMatching(FAILED_FOR_MEMORY)],
      cached: [1],
    });
  });

  test("evicted sandboxes are not the work's fault", async () => {
    const evict = async () => {
      const name = await sandboxName();
      const input = JSON.stringify({ apiVersion: "policy/v1", kind: "Eviction", metadata: { name } });
      await kubectl(["create", "--raw", `/api/v1/namespaces/lab/pods/${name}/eviction`, "--filename=-"], { input });
    };
    const grading = gradeScript("sleep 18", endedBy(evict, openSandbox));
    await expect(grading).rejects.toThrow(SystemError);
    await expect(grading).rejects.toThrow(/ended unexpectedly: (Eviction API|its pod was deleted)/);
  });

  test("a sandbox that fits on no node asks for room", async () => {
    const { allocatable } = JSON.parse((await kubectl(["get", "node", "node1", "--output=json"])).stdout).status;
    const resources = { requests: { cpu: `${Number(allocatable.cpu) * 1000 - 100}m` } };
    const containers = [{ name: "filler", image: image.reference, command: ["sleep", "600"], resources }];
    const spec = { nodeName: "node1", terminationGracePeriodSeconds: 0, containers };
    const outsideQuota = (args, options) => kubectl([...args, "--namespace=default"], options);
    await outsideQuota(["create", "--filename=-"], {
      input: JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name: "filler" }, spec }),
    });
    await outsideQuota(["wait", "pod/filler", "--for=condition=Ready", "--timeout=120s"]);
    const makeRoom = vi.fn();
    engine.whenShortOfRoom(makeRoom);
    const opening = openSandbox();
    try {
      await eventually(() => makeRoom.mock.calls.length).toBeGreaterThan(0);
    } finally {
      await outsideQuota(["delete", "pod", "filler"]);
      await (await opening).dispose();
    }
  });

  test("a pod waits for a node and says so, and a sandbox's wait can be cancelled", async () => {
    await engine.create(pod, { image });
    await cordon();
    const told = [];
    const starting = engine.start(pod.id, { step: (text) => told.push(text) });
    const cancel = new AbortController();
    const waiter = { signal: cancel.signal, progress: { step: () => cancel.abort() } };
    await expect(engine.openSandbox(image, false, waiter)).rejects.toThrow("aborted");
    await eventually(() => told).toEqual([expect.stringMatching(/^Waiting up to 10 minutes .* unschedulable/)]);
    await kubectl(["uncordon", "node1"]);
    await starting;
    expect([(await engine.find(pod.id)).running, await sandboxName()]).toEqual([true, ""]);
  });

  test("the wait ends when an autoscaler says that it will add no node", async () => {
    await engine.create(pod, { image });
    await cordon();
    const refused = expect(engine.start(pod.id)).rejects.toThrow(/unschedulable.*add no node.*max node group size/);
    const read = () => kubectl(["get", "pod", pod.id, "--output=jsonpath={.metadata.uid}"]);
    const { stdout: uid } = await vi.waitFor(read, 60_000);
    const event = {
      apiVersion: "v1",
      kind: "Event",
      metadata: { name: "declined" },
      involvedObject: { kind: "Pod", namespace: "lab", name: pod.id, uid },
      reason: "NotTriggerScaleUp",
      message: "pod didn't trigger scale-up: 1 max node group size reached",
    };
    await kubectl(["create", "--filename=-"], { input: JSON.stringify(event) });
    await refused;
  });
}
