import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { writeTar } from "#common/workspace/archive.js";
import { newClass } from "#support/class.js";
import { eventually, follow } from "#support/eventually.js";
import { logsExercise } from "#support/exercises.js";
import { fileWith, ROOT } from "#support/folders.js";
import { solvedWith, withTypedInPorts } from "#support/grading.js";
import { newLab } from "#support/lab.js";
import { freePort } from "#support/ports.js";
import { startCluster } from "./support/cluster.js";
import { clusterFaults } from "./support/cluster-faults.js";
import { clusterMachines } from "./support/cluster-machines.js";
import { describeEngine } from "./support/conformance.js";
import { describeMachines } from "./support/machine-conformance.js";

let kubectl: Awaited<ReturnType<typeof startCluster>>["kubectl"];

const objects = async (kinds) => JSON.parse((await kubectl(["get", kinds, "--output", "json"])).stdout).items;

describe("on a real cluster, under the shipped Role", () => {
  // Even an idle cluster takes processor time from the other tests, so it lives no longer than this file.
  beforeAll(async () => {
    const cluster = await startCluster();
    kubectl = cluster.kubectl;
    process.env.KUBECONFIG = cluster.kubeconfig;
    return cluster.stop;
  }, 600_000);

  // Each test has the namespace to itself, also after one that failed.
  beforeEach(() => kubectl(["delete", "pods,persistentvolumeclaims,networkpolicies", "--all"]));

  describe("faults", () => clusterFaults((...args) => kubectl(...args)));
  describeEngine({ name: "kubernetes" });
  describeMachines({ name: "kubernetes" });
  describe("machines as pods", () => clusterMachines((...args) => kubectl(...args)));

  test("a class of 10, from up to purge", async () => {
    const room = await newClass();
    const upload = async (id, workspace) =>
      room.as(id, "tar -x -C ansplug", { input: await buffer(writeTar(workspace)) });

    // A class of 10 comes up, confined, behind a deny-all policy.
    const roster = `id\n${Array.from({ length: 10 }, (_, index) => `s${index}`).join("\n")}\n`;
    const { stdout, stderr } = await room.enrol(roster, "--engine", "kubernetes");
    expect(stdout, stderr).toContain("10 of 10 pods are up");
    const [{ spec: policy }] = await objects("networkpolicies");
    expect(policy).toEqual({ podSelector: { matchLabels: expect.any(Object) }, policyTypes: ["Ingress", "Egress"] });
    const pods = await objects("pods");
    expect(pods).toHaveLength(10);
    for (const { metadata, spec } of pods) {
      expect(metadata.labels).toMatchObject(policy.podSelector.matchLabels);
      expect(spec).toMatchObject({
        automountServiceAccountToken: false,
        volumes: [{ persistentVolumeClaim: { claimName: metadata.name } }],
      });
      expect(spec.containers).toMatchObject([
        {
          securityContext: { allowPrivilegeEscalation: false },
          resources: { requests: { cpu: "20m", memory: "64Mi" }, limits: { cpu: "2", memory: "1Gi" } },
        },
      ]);
    }

    // Through the gateway, the reference grades 8/8 and a shortcut fails as on Docker.
    await room.serve();
    await room.handOut();
    await upload("s0", await solvedWith());
    await upload("s1", await withTypedInPorts());
    expect((await room.as("s0", "lab grade")).stdout).toContain("8/8 passed");
    const onCluster = await room.json("grade", "3", "--pod", "s1");
    expect(onCluster.steps[0].checks.find(({ status }) => status === "fail").message).toContain(
      "never calls the filter port_class",
    );
    await room.ok("export", join(room.home, "s1.tgz"), "--pod", "s1");
    expect(await room.json("grade", "3", "--from", join(room.home, "s1.tgz"))).toEqual(onCluster);

    // With room for one sandbox, a warm one gives way to the next learner's grade.
    await kubectl(["create", "quota", "tight", "--hard=requests.cpu=700m"]);
    const statusOf = async (id) => (await room.json("grade", "3", "--no-cache", "--pod", id)).steps[0].status;
    expect([await statusOf("s0"), await statusOf("s1"), await statusOf("s0")]).toEqual(["pass", "fail", "pass"]);
    await kubectl(["delete", "quota", "tight"]);

    // Deleting a pod loses no work, and reset and restore work.
    await room.as("s0", "echo ungraded > ansplug/late.txt");
    await kubectl(["delete", "pod", `${room.prefix}s0`]);
    expect((await room.as("s0", "cat ansplug/late.txt")).stdout).toBe("ungraded");
    await room.ok("class", "reset", "s0", "--yes");
    expect((await room.as("s0", "ls ansplug/out; cat ansplug/late.txt")).stdout).toBe("");
    await room.ok("class", "restore", "s0", "--yes");
    expect((await room.as("s0", "cat ansplug/late.txt")).stdout).toBe("ungraded");

    // `lab up` says that it waits for a node.
    await room.ok("down", "--pod", "s9");
    await kubectl(["cordon", "node1"]);
    const up = room.spawn(["up", "--pod", "s9"]);
    const told = follow(up.stderr);
    await eventually(() => told.text)
      .toMatch(/Waiting up to 10 minutes.*unschedulable/)
      .finally(() => kubectl(["uncordon", "node1"]));
    expect((await up).exitCode).toBe(0);

    // down --purge leaves nothing.
    await room.ok("class", "down", "--purge", "--yes");
    expect((await objects("pods,persistentvolumeclaims,networkpolicies")).map(({ metadata }) => metadata.name)).toEqual(
      [],
    );
  });

  test("a failed pull, an unbound claim and a forbidden call give their reasons, and a person's own pod works", async () => {
    const [own, exercise] = [newLab(), logsExercise()];
    const up = async (...args) =>
      own.run(["up", exercise, "--engine", "kubernetes", "--port", String(await freePort()), ...args]);
    const [claim, forbidden] = await Promise.all([
      up("--pod", "claim", "--storage-class", "nosuch"),
      up("--pod", "denied", "--namespace", "default"),
    ]);
    expect(claim).toMatchObject({ exitCode: 3, stderr: expect.stringMatching(/claim is not bound.*nosuch/) });
    expect(forbidden).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/forbidden.*\n.*deploy\/access.yaml/),
    });
    expect(await up("--image", "127.0.0.1:1/none")).toMatchObject({
      exitCode: 3,
      stderr: expect.stringMatching(/ErrImagePull|ImagePullBackOff/),
    });
    expect(await up("--image", "lab-pod")).toMatchObject({ exitCode: 0 });
    expect((await own.ssh("lab steps")).stdout).toContain("logs: 0/2");
    await Promise.all(["default", "claim"].map((pod) => own.ok("down", "--purge", "--yes", "--pod", pod)));
  });

  test("the server runs from the shipped manifests, with a roster over 128 KiB, and its class becomes a course", async () => {
    const room = await newClass();
    const roster = fileWith("roster.csv", `id,notes\nann,${"x".repeat(200_000)}\n`);
    onTestFinished(() => kubectl(["delete", "deployment,configmap", "lab", "--cascade=foreground"]));
    const settings = {
      EXERCISE: "ansplug",
      POD_IMAGE: "lab-pod",
      SSH_HOST: "127.0.0.1",
      URL: "https://lab.example.org",
    };
    // This cluster routes no Services, so the pod is told the address of its own node.
    const [{ status }] = await objects("nodes");
    const api = {
      KUBERNETES_SERVICE_HOST: status.addresses.find(({ type }) => type === "InternalIP").address,
      KUBERNETES_SERVICE_PORT: "6443",
    };
    await kubectl([
      "create",
      "configmap",
      "lab",
      `--from-file=${roster}`,
      ...Object.entries(settings).map(([key, value]) => `--from-literal=${key}=${value}`),
    ]);
    const items = parseAllDocuments(readFileSync(join(ROOT, "deploy/server.yaml"), "utf8")).map((each) => each.toJS());
    items[1].spec.template.spec.containers[0].env.push(
      ...Object.entries(api).map(([name, value]) => ({ name, value })),
    );
    await kubectl(["apply", "--filename", "-"], { input: JSON.stringify({ apiVersion: "v1", kind: "List", items }) });
    await kubectl(["rollout", "status", "deployment/lab", "--timeout", "120s"]);
    const { stdout: logins } = await kubectl([
      "exec",
      "deployment/lab",
      "--",
      "lab",
      "class",
      "export",
      "--format",
      "logins",
    ]);
    async function expectAnswer(pod, command, text) {
      const forward = kubectl(["port-forward", "deployment/lab", `${room.port}:2222`], { reject: false });
      const options = { token: /lab[0-9a-f]{32}/.exec(logins)[0], flags: ["-o", "HostKeyAlias=in-cluster"] };
      await eventually(async () => (await room.as(pod, command, options)).stdout, 120_000).toMatch(text);
      forward.kill();
      await forward;
    }
    await expectAnswer("ann", "echo kept > ansplug/note; lab steps", "ansplug: 0/8");

    const course = "format: 1\ntitle: A term\nexercises: [{ exercise: ansplug }, { exercise: ansmod }]\n";
    const patch = JSON.stringify({ data: { EXERCISE: null, "course.yaml": course } });
    await kubectl(["patch", "configmap", "lab", "--type=merge", "--patch", patch]);
    await kubectl(["scale", "deployment/lab", "--replicas=0"]);
    await kubectl(["wait", "--for=delete", "pods", "--selector=app.kubernetes.io/name=lab-server", "--timeout=120s"]);
    await kubectl(["scale", "deployment/lab", "--replicas=1"]);
    await kubectl(["rollout", "status", "deployment/lab", "--timeout", "120s"]);
    await expectAnswer("ann+ansmod", "lab course", /A term[\s\S]*\* ansmod/);
    await expectAnswer("ann+ansplug", "cat ansplug/note", "kept");
  });
});
