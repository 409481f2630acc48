import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { beforeAll, describe, expect, test } from "vitest";
import { writeTar } from "../dist/common/workspace/archive.js";
import { newClass, SHELL_EXERCISE } from "./support/class.js";
import { startCluster } from "./support/cluster.js";
import { describeEngine } from "./support/conformance.js";
import { solvedWith } from "./support/grading.js";
import { eventually, freePort, newLab, ROOT } from "./support/lab.js";

const room = await newClass();
const own = newLab();
let kubectl: Awaited<ReturnType<typeof startCluster>>["kubectl"];

const objects = async (kinds) => JSON.parse((await kubectl(["get", kinds, "--output", "json"])).stdout).items;
const upload = async (id, workspace) => room.as(id, "tar -x -C ansplug", { input: await buffer(writeTar(workspace)) });

describe.runIf(process.env.LAB_TEST_ALL_ENGINES)("on a real cluster, under the shipped Role", () => {
  // Even an idle cluster takes processor time from the other tests, so it lives no longer than this file.
  beforeAll(async () => {
    const cluster = await startCluster();
    kubectl = cluster.kubectl;
    process.env.KUBECONFIG = cluster.kubeconfig;
    return cluster.stop;
  }, 600_000);

  describeEngine({ name: "kubernetes" });

  test("a class of 10 comes up, confined, behind a deny-all policy", async () => {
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
  });

  test("through the gateway, the reference grades 8/8 and a shortcut fails as on Docker", async () => {
    await room.serve();
    await room.handOut();
    const table = "cache1 443 system\\ndb1 5432 user\\nweb1 8080 user\\nweb2 9090 user";
    await upload("s0", await solvedWith());
    await upload(
      "s1",
      await solvedWith({
        "ports.yml": `- hosts: localhost\n  gather_facts: false\n  tasks:\n    - copy: {dest: out/ports.txt, content: "${table}"}\n`,
      }),
    );
    expect((await room.as("s0", "lab grade")).stdout).toContain("8/8 passed");
    const onCluster = await room.json("grade", "3", "--pod", "s1");
    expect(onCluster.steps[0].checks.find(({ status }) => status === "fail").message).toContain(
      "never calls the filter port_class",
    );
    await room.ok("export", join(room.home, "s1.tgz"), "--pod", "s1");
    expect(await room.json("grade", "3", "--from", join(room.home, "s1.tgz"))).toEqual(onCluster);
  });

  test("deleting a pod loses no work, and reset and restore work", async () => {
    await room.as("s0", "echo ungraded > ansplug/late.txt");
    await kubectl(["delete", "pod", `${room.prefix}s0`]);
    expect((await room.as("s0", "cat ansplug/late.txt")).stdout).toBe("ungraded");
    await room.ok("class", "reset", "s0", "--yes");
    expect((await room.as("s0", "ls ansplug/out; cat ansplug/late.txt")).stdout).toBe("");
    await room.ok("class", "restore", "s0", "--yes");
    expect((await room.as("s0", "cat ansplug/late.txt")).stdout).toBe("ungraded");
  });

  test("a failed pull, an unbound claim and a forbidden call give their reasons, and a person's own pod works", async () => {
    const up = async (...args) =>
      own.run(["up", SHELL_EXERCISE, "--engine", "kubernetes", "--port", String(await freePort()), ...args]);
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

  test("a pod that fits no node says so", async () => {
    await room.ok("down", "--pod", "s9");
    await kubectl(["cordon", "node1"]);
    const refused = await room.run(["up", "--pod", "s9"]).finally(() => kubectl(["uncordon", "node1"]));
    expect(refused).toMatchObject({ exitCode: 3, stderr: expect.stringMatching(/cannot be scheduled.*unschedulable/) });
  });

  test("down --purge leaves nothing", async () => {
    await room.ok("class", "down", "--purge", "--yes");
    expect((await objects("pods,persistentvolumeclaims,networkpolicies")).map(({ metadata }) => metadata.name)).toEqual(
      [],
    );
  });

  test("the server runs from the shipped manifests", async () => {
    const settings = {
      "roster.csv": "id\nann\n",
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
      ...Object.entries({ ...settings, ...api }).map(([key, value]) => `--from-literal=${key}=${value}`),
    ]);
    await kubectl(["apply", "--filename", "-"], { input: readFileSync(join(ROOT, "deploy/server.yaml")) });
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
    room.server.kill();
    await room.server;
    const forward = kubectl(["port-forward", "deployment/lab", `${room.port}:2222`], { reject: false });
    const logIn = () =>
      room.as("ann", "lab steps", {
        token: /lab[0-9a-f]{32}/.exec(logins)[0],
        flags: ["-o", "HostKeyAlias=in-cluster"],
      });
    await eventually(async () => (await logIn()).stdout).toContain("ansplug: 0/8");
    forward.kill();
  });
});
