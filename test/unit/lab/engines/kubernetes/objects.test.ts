import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { MACHINE_DEADLINE_SECONDS, machinePod, sandboxMachinePod } from "#lab/engines/kubernetes/objects.js";
import { endingIn } from "#lab/engines/kubernetes/sandbox.js";
import { givingUp } from "#lab/engines/kubernetes/scheduling.js";
import { LAUNCHER, launchLine } from "#lab/engines/kubernetes/streams.js";
import { isAbandoned } from "#lab/engines/kubernetes/sweep.js";
import { ROOT, scratchFolder } from "#support/folders.js";

describe("a pod that no node has taken", () => {
  const full = { refusal: "0/3 nodes are available: 3 Insufficient cpu.", waitedMs: 7000 };
  const unbound = { refusal: "pod has unbound immediate PersistentVolumeClaims." };
  const declined = (why) => ({ reason: "NotTriggerScaleUp", message: `pod didn't trigger scale-up: ${why}` });
  const atMost = declined("1 max node group size reached");
  const outcomeOf = (facts) => givingUp({ ...full, podEvents: [], volumeClaimEvents: [], ...facts })?.trouble[0];

  test.for([
    ["with no word from an autoscaler", { waitedMs: 599_000 }],
    ["in a cluster scaled to zero", { refusal: "no nodes available to schedule pods" }],
    ["while the autoscaler backs off", { podEvents: [declined("1 in backoff after failed scale-up")] }],
    ["for a node that another autoscaler adds", { podEvents: [{ reason: "Nominated" }, atMost] }],
    ["for an announced node, after a failure", { podEvents: [{ reason: "TriggeredScaleUp" }], followsFailure: true }],
    ["for other sandboxes to end", { shortLived: true, podEvents: [atMost] }],
    ["for a provisioner", { ...unbound, podEvents: [declined(unbound.refusal)] }],
    ["for room beside a volume", { refusal: "1 Too many pods, 1 didn't find available persistent volumes to bind" }],
  ])("waits %s", ([, facts]) => expect(outcomeOf(facts)).toBeUndefined());

  test.for([
    ["after 10 minutes", { waitedMs: 601_000, podEvents: [{ reason: "TriggeredScaleUp" }] }],
    ["max node group size", { podEvents: [atMost] }],
    ["will add no node", { shortLived: true, podEvents: [atMost], waitedMs: 151_000 }],
    ["Insufficient cpu", { followsFailure: true }],
    ["not bound: no such class", { ...unbound, volumeClaimEvents: [{ type: "Warning", message: "no such class" }] }],
  ])("is given up with `%s`", ([told, facts]) => expect(outcomeOf(facts)).toContain(told));
});

test.for([
  ["OOMKilled", {}, true],
  ["Error", {}, true],
  ["ContainerStatusUnknown", {}, false],
  ["Error", { reason: "Evicted", message: "The node was low on resource: memory." }, false],
  ["OOMKilled", { reason: "DeadlineExceeded" }, false],
  ["Error", { conditions: [{ type: "DisruptionTarget", status: "True", reason: "PreemptionByScheduler" }] }, false],
])("a sandbox killed with the reason %s, in a pod with %j, ran out of memory: %s", ([reason, status, outOfMemory]) => {
  const containerStatuses = [{ state: { terminated: { exitCode: 137, reason } } }];
  expect(endingIn({ status: { phase: "Failed", containerStatuses, ...status } }).outOfMemory).toBe(outOfMemory);
});

describe("the launcher", () => {
  const launch = (command, rest = "") =>
    execa(LAUNCHER[0], LAUNCHER.slice(1), {
      input: launchLine(command) + rest,
      reject: false,
      stripFinalNewline: false,
    });

  test("passes any words, and the rest of the input, as they are", async () => {
    const unit = fc.oneof(fc.constantFrom(..."'\"\n\r\\$`~=#*; \u0081\u0088日"), fc.string({ maxLength: 2 }));
    const property = fc.asyncProperty(fc.array(fc.string({ unit }), { minLength: 1 }), async (words) => {
      const { stdout } = await launch(["sh", "-c", 'printf "%s\\0" "$@"; cat', "sh", ...words], "rest\n");
      expect(stdout.split("\0")).toEqual([...words, "rest\n"]);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("gives a command's own ending and error output", async () => {
    expect(await launch(["sh", "-c", "echo oops >&2; kill -9 $$"])).toMatchObject({ exitCode: 137, stderr: "oops\n" });
    expect(await launch(["no-such"])).toMatchObject({ exitCode: 127, stderr: expect.stringContaining("no-such") });
  });
});

describe("a sandbox's machine", () => {
  const image = { name: "one", reference: "image" };

  test("ends by its deadline though its input stays open, and so needs none that a quota counts", async () => {
    const { activeDeadlineSeconds, containers } = sandboxMachinePod("owner", image).spec;
    const { command } = containers[0];
    const [program, ...args] = command.slice(
      command.indexOf("bash"),
      command.indexOf(String(MACHINE_DEADLINE_SECONDS)),
    );
    expect((await execa(program, [...args, "0.1", "cat"])).exitCode).toBe(0);
    expect(activeDeadlineSeconds).toBeUndefined();
  });

  test.for([
    [sandboxMachinePod, MACHINE_DEADLINE_SECONDS - 1, false],
    [sandboxMachinePod, MACHINE_DEADLINE_SECONDS + 1, true],
    [machinePod, MACHINE_DEADLINE_SECONDS + 1, false],
  ])("is swept past that deadline, unlike a learner's (%#)", ([make, seconds, swept]) => {
    const metadata = { ...make("owner", image).metadata, creationTimestamp: new Date(0) };
    expect(isAbandoned({ metadata, status: { phase: "Pending" } }, 1000 * seconds)).toBe(swept);
  });
});

describe("the server's start", () => {
  const scratch = scratchFolder();
  const [, deployment] = parseAllDocuments(readFileSync(join(ROOT, "deploy/server.yaml"), "utf8"));
  const script = deployment.toJS().spec.template.spec.containers[0].command[2].replace(/\/(config|state)\//g, "$1/");
  writeFileSync(join(scratch, "lab"), "#!/bin/sh\nprintf '%s|' \"$@\"; echo\n", { mode: 0o755 });

  function withRosters(names, settings = {}) {
    const cwd = join(scratch, names.join());
    for (const folder of ["config", "state"]) mkdirSync(join(cwd, folder), { recursive: true });
    for (const name of names) writeFileSync(join(cwd, "config", name), name);
    const env = { PATH: `${scratch}:${process.env.PATH}`, EXERCISE: "e", POD_IMAGE: "i", ...settings };
    return () => execa("sh", ["-c", script], { cwd, env, lines: true });
  }

  test("enrols once from either kind of roster, with its options as text", async () => {
    const rest = "--engine|kubernetes|--image|i|";
    const start = withRosters(["roster.xlsx"], { ROSTER_SHEET: "Term 1" });
    expect((await start()).stdout[0]).toBe(`class|up|config/roster.xlsx|--exercise|e|--sheet|Term 1|${rest}`);
    expect((await start()).stdout).toEqual([expect.stringMatching(/^class\|serve/)]);
    const settings = { ROSTER_ENCODING: "shift_jis", ROSTER_COLUMNS: "id=No. *\nname=$(Who) 'is'\n" };
    expect((await withRosters(["roster.csv"], settings)()).stdout[0]).toBe(
      `class|up|config/roster.csv|--column|id=No. *|--column|name=$(Who) 'is'|--exercise|e|--encoding|shift_jis|${rest}`,
    );
  });

  test("runs the course of the ConfigMap in place of one exercise", async () => {
    expect((await withRosters(["roster.csv", "course.yaml"])()).stdout[0]).toBe(
      "class|up|config/roster.csv|--course|config/course.yaml|--engine|kubernetes|--image|i|",
    );
  });

  test.for([[["list.csv"]], [["roster.csv", "roster.xlsx"]]])("with %j enrols nobody, and serves", async ([names]) => {
    expect(await withRosters(names)()).toMatchObject({
      stdout: [expect.stringMatching(/^class\|serve/)],
      stderr: [expect.stringContaining("one roster")],
    });
  });
});
