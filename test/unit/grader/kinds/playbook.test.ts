import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, test } from "vitest";
import { say } from "#common/language/message.js";
import { readDocument } from "#grader/exercise/document.js";
import { exerciseSchema } from "#grader/exercise/schema.js";
import { factFault } from "#grader/kinds/facts/observe.js";
import { changesFault, handlersFault, secondRunFault } from "#grader/kinds/playbook/changes.js";
import { whyRunFailed } from "#grader/kinds/playbook/failed-task.js";
import { playbookCheck } from "#grader/kinds/playbook/schema.js";
import { lastBegun, tasksOf } from "#grader/kinds/playbook/tasks.js";
import { Load } from "#grader/sandbox/load.js";
import { MachineLost, Observer } from "#grader/sandbox/observer.js";
import { ROOT } from "#support/folders.js";

const MACHINES = ["web1", "web2"];
const context = { root: "/root/site" };
const example = readFileSync(join(ROOT, "test/fixtures/site/exercise.yaml"), "utf8");

const event = (name, line, fields = {}) => ({
  event: "task",
  status: "ok",
  host: "web1",
  name,
  place: `/root/site/site.yml:${line}`,
  changed: false,
  message: "",
  result: {},
  ...fields,
});
/** The finding, with its texts in English. */
function said(finding) {
  const fields = ["message", "expected", "actual"].filter((field) => finding?.[field]);
  return finding && { ...finding, ...Object.fromEntries(fields.map((field) => [field, say(finding[field])])) };
}
const tasks = (...events) => tasksOf({ events }, MACHINES);
const effects = (events, web1 = []) => ({
  tasks: tasks(...events),
  changes: new Map(Object.entries({ web1, web2: [] })),
});

test.for([
  ["[web1, web2], package", "[web1, web3], package", 20, 'no machine "web3": choose from web1 and web2'],
  ["drift: { web1", "drift: { db", 24, 'no machine "db"'],
  ["changes: [web1]", "changes: [web]", 28, 'no machine "web"'],
  ["handlers: [web2]", "handlers: [lb]", 34, 'no machine "lb"'],
  ["    checks:\n", "    checks:\n      - { kind: command, title: t, runs: [{ machine: db, run: id }] }\n", 15, '"db"'],
  [
    "running: true",
    "runing: true",
    21,
    "Did you mean `running`? The keys here are machines, advice, service, running and enabled.",
  ],
  ["running: true", "running: sure", 21, "boolean"],
  ['mode: "0644"', "mode: 644", 27, "in quotes"],
  ["http://web2", "web2", 22, "http://"],
  [", package: nginx", "", 20, "package"],
])("writing %j as %j is refused with its line and fix", ([right, wrong, line, fix]) => {
  expect(() => readDocument("exercise.yaml", example.replace(right, wrong), exerciseSchema)).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(`exercise.yaml:${line}:`),
      fix: expect.stringContaining(fix),
    }),
  );
});

describe("a failed run", () => {
  const failure = async (failed, ...events) => {
    const run = { events: [{ event: "recap", failed }] };
    return said(await whyRunFailed({ context, runner: { machines: [] }, run, tasks: tasks(...events) }, "site.yml"));
  };

  test("is not blamed on a host that was rescued, and tells what led to a rescue's own failure", async () => {
    const check = event("Check", 5, { status: "failed", message: "Status was 500" });
    const giveUp = event("Give up", 9, { action: "fail", status: "failed", message: "Rolled back" });
    expect(await failure(["web1"], check, giveUp, { ...check, host: "web2" })).toEqual({
      file: "site.yml",
      line: 5,
      machine: "web1",
      message:
        'site.yml fails on web1 in the task "Give up": Rolled back. Before that, the task "Check" failed: Status was 500.',
    });
  });

  test("gives the reason of an include", async () => {
    const include = event("More", 5, { status: "failed", result: { reason: "Could not find or access 'more.yml'" } });
    expect((await failure(["web1"], include)).message).toContain("Could not find or access 'more.yml'.");
  });

  test("that was stopped names the host that had not finished", () => {
    const begun = MACHINES.map((host) => event("Wait", 5, { event: "begun", host }));
    const events = [...begun, event("Wait", 5, { host: "web2" })];
    expect(said(lastBegun(context, { events }))).toEqual({
      file: "site.yml",
      line: 5,
      message: '(in the task "Wait" on web1)',
    });
  });

  test("suggests become only where it is missing", async () => {
    const denied = (become) => event("Install", 5, { status: "failed", stderr: "Permission denied", become });
    expect((await failure(["web1"], denied(false))).message).toContain("`become: true`");
    expect((await failure(["web1"], denied(true))).message).not.toContain("become");
  });

  test.for([
    ["Task failed: 'token' is undefined", "'token' is undefined. There is a variable `TOKEN`"],
    ["Cannot parse hunter2", "Its `no_log` hides the reason."],
  ])("under no_log tells a variable's name, and no value: %s", async ([message, told]) => {
    const task = event("Write", 5, { status: "failed", result: { censored: "" } });
    const item = { ...task, event: "item", failure: { message, similarVariable: "TOKEN" } };
    const finding = await failure(["web1"], task, item);
    expect(finding.message).toContain(told);
    expect(finding.message).not.toContain("hunter2");
  });

  test("suspects the inventory only for a host that never answered", async () => {
    const lost = event("Next", 6, { status: "unreachable" });
    expect((await failure(["web1"], lost)).suspects).toEqual(["file:ansible.cfg"]);
    expect((await failure(["web1"], event("First", 5), lost)).suspects).toEqual([]);
  });
});

test("a task counts for the machine on which it acted", () => {
  const delegations = [{ host: "web2", changed: true, failed: false }];
  const found = tasks(event("a", 1, { host: "alias", address: "web1" }), event("b", 2, { delegations }));
  expect(found.map(({ machine, changed }) => [machine, changed])).toEqual([
    ["web1", false],
    ["web2", true],
  ]);
});

describe("changes", () => {
  const written = [{ kind: "file", name: "/etc/motd", how: "written" }];
  const copy = event("Copy", 5, { changed: true });
  const quiet = (line, cmd) => event(`Task ${line}`, line, { action: "shell", judgesChange: true, result: { cmd } });

  test("a second run may refresh apt's lists, and install nothing", () => {
    const apt = (result) => [event("apt", 5, { action: "ansible.builtin.apt", changed: true, result })];
    expect(secondRunFault(context, effects(apt({ cache_updated: true })))).toBeUndefined();
    expect(secondRunFault(context, effects(apt({ cache_updated: true, stdout: "" })))).toMatchObject({ line: 5 });
  });

  test("a hidden restart is laid to the command that restarts, not to one that looks", () => {
    const restarted = [{ kind: "service", name: "nginx", how: "restarted" }];
    const events = [quiet(5, "id"), quiet(6, "nginx -t"), quiet(7, "service nginx restart")];
    expect(said(secondRunFault(context, effects(events, restarted)))).toMatchObject({
      line: 7,
      message: expect.stringContaining('the service nginx was restarted. It was hidden by the task "Task 7".'),
    });
  });

  test.for([
    [["web1"], [copy], written, undefined],
    [[], [], [], undefined],
    [[], [copy], written, 'should not change web1. On web1, the task "Copy" reports a change.'],
    [[], [], written, "should not change web1. Ansible reports no change on web1, but /etc/motd was written."],
    [["web1"], [], written, "Ansible reports no change on web1, but /etc/motd was written."],
    [["web1"], [copy], [], "reports a change, but the machine is as it was."],
    [["web1", "web2"], [copy], written, "should change web2, and changes nothing there."],
  ])("must be on exactly %j, as reported and in fact (%#)", ([expected, events, changes, message]) => {
    expect(said(changesFault(context, expected, effects(events, changes)))?.message).toEqual(
      message && expect.stringContaining(message),
    );
  });

  test("handlers must run on exactly the machines named", () => {
    const handler = event("Reload", 9, { handler: true });
    const fault = (expected, ...events) => said(handlersFault(context, expected, MACHINES, tasks(...events)));
    expect(fault(["web1"], copy, handler)).toBeUndefined();
    expect(fault([], copy, handler)).toMatchObject({ line: 9, expected: "no handlers", actual: "handlers on web1" });
    expect(fault(["web1"], copy, { ...handler, status: "skipped" })).toMatchObject({ line: 5, actual: "no handlers" });
  });
});

/** An observer whose machine gives these answers in turn, the last for ever. Without any, the machine has ended. */
function answering(answers, requests = [], afterLearnerCode = true) {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  stdin.on("data", (chunk) => {
    if (!String(chunk).startsWith("{")) return;
    requests.push(String(chunk));
    if (answers.length === 0) stdout.end();
    else stdout.write(`${JSON.stringify({ value: answers.length > 1 ? answers.shift() : answers[0] })}\n`);
  });
  const process = { stdin, stdout, stderr: new PassThrough(), exitCode: Promise.resolve(0), disconnect() {} };
  return new Observer({ exec: async () => process }, "web1", () => afterLearnerCode, new Load());
}

describe("facts", () => {
  const factOf = (fact) =>
    playbookCheck.parse({ kind: "playbook", playbook: "p", runs: [{ facts: [{ machines: ["web1"], ...fact }] }] })
      .runs[0].facts[0];
  const file = { type: "file", mode: 0o2755, text: "hello", version: "1", owner: "root", group: "adm" };
  const ann = { groups: ["ann"], shell: "/bin/sh", home: "/home/ann" };

  test.for([
    [{ package: "nginx" }, null, "installed", "not installed"],
    [{ package: "nginx", absent: true }, "1.26", "not installed", "installed"],
    [{ service: "cron", enabled: true }, { active: "inactive", enabled: "disabled" }, "enabled", "disabled"],
    [{ file: "/a", owner: "root", group: "www-data" }, [file], "www-data", "adm"],
    [{ file: "/a", mode: "755" }, [file], "0755", "2755"],
    [{ file: "/a", folder: true }, [file], "a folder", "a file"],
    [{ file: "/a", absent: true }, [file], "nothing", "a file"],
    [{ file: "/a", lines: ["bye"] }, [file], "bye", "hello"],
    [{ user: "ann" }, null, "present", "absent"],
    [{ user: "ann", groups: ["sudo"] }, ann, "sudo", "ann"],
    [{ user: "ann", shell: "/bin/bash" }, ann, "/bin/bash", "/bin/sh"],
    [{ run: "id", stdout: { lines: ["a"] } }, { exitCode: 0, stopped: null, stdout: "b", stderr: "" }, "a", "b"],
  ])("%j fails with the machine, expected and actual", async ([fact, answer, expected, actual]) => {
    expect(said(await factFault(factOf(fact), answering([answer])))).toMatchObject({
      message: expect.stringMatching(/^On web1, /),
      expected,
      actual,
    });
  });

  test("a page that is about to come is waited for, and what it should hold stays on the host", async () => {
    const requests = [];
    const machine = answering([{ failure: "Connection refused" }, { status: 200, text: "a secret" }], requests);
    expect(await factFault(factOf({ url: "http://web2/", contains: ["secret"] }), machine)).toBeUndefined();
    expect(requests.map((line) => JSON.parse(line))).toEqual(Array(2).fill({ op: "fetch", url: "http://web2/" }));
  });
});

test.for([
  ["has ended", []],
  ["talks nonsense", [{ active: 7 }]],
])("a machine that %s is the work's fault only once the work has run", async ([, answers]) => {
  for (const [afterLearnerCode, suspicion] of [
    [true, "unknown"],
    [false, undefined],
  ]) {
    const asked = answering(answers, [], afterLearnerCode).ask({ op: "service", name: "cron" });
    await expect(asked).rejects.toThrow(MachineLost);
    await expect(asked).rejects.toMatchObject({ suspicion });
  }
});
