import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editsSeen, exerciseWith, machinesExercise } from "#support/exercises.js";
import { folderWith, rewrite } from "#support/folders.js";
import { newLab, newPod } from "#support/lab.js";

const runs = (run, more = {}) => ({ kind: "command", title: run, runs: [{ run, ...more }] });
const SHARE = "chown -R alice:crew share && chmod 2770 share && chmod 1777 share/drop";
const steps = [
  {
    work: ["share"],
    solve: [SHARE],
    checks: [
      { kind: "file", path: "share", owner: "alice", group: "crew", mode: "2770" },
      runs("touch share/new", { leaves: { "share/new": { group: "crew" }, "share/drop": { mode: "1777" } } }),
    ],
  },
  { work: ["hello.sh"], checks: [runs("bash hello.sh", { stdout: { lines: ["hello from data"] } })] },
  { work: ["heavy.py"], checks: [runs("python3 heavy.py")] },
];
const definition = {
  dockerfile:
    "COPY greet /opt/tools/\nRUN chmod +x /opt/tools/greet\nENV PATH=/opt/tools:$PATH GREETING=hello\nUSER nobody",
  setup: "setup.sh",
  limits: { seconds: 60, memoryMegabytes: 1500 },
  steps,
};
const HEAVY = "import time\nblock = bytearray(b'x') * (1200 << 20)\nwhile time.process_time() < 9: pass\n";
const files = {
  "image/greet": '#!/bin/sh\necho "$GREETING from $(cat /opt/data)"\n',
  "image/data.txt": "data",
  "setup.sh": "groupadd crew\r\nuseradd alice\r\ncp data.txt /opt/data\r\n",
  "scaffold/share/drop/.gitkeep": "",
};
const statusOf = async (lab, ...args) => (await lab.json("grade", ...args)).steps.map(({ status }) => status).join(" ");
const RIGHTS = "stat -c '%U:%G %a' share share/drop";
const SHARED = "alice:crew 2770\nalice:crew 1777";

const newCustomPod = () => newPod(exerciseWith(definition, files));

test("a pod has man and git, and what the exercise adds, by every way in", async () => {
  const lab = await newCustomPod();
  expect(await lab.sh("man chmod | head -1; man git-commit | head -1; git init -q /tmp/r && echo made")).toMatch(
    /^CHMOD\(1\).*\n.*\nmade$/,
  );
  expect(await lab.sh("greet")).toBe("hello from data");
  expect((await lab.ssh("greet")).stdout).toBe("hello from data");
  expect((await lab.ssh("", { input: "greet" })).stdout).toContain("hello from data");
  await lab.sh("echo greet >hello.sh");
  expect(await statusOf(lab)).toBe("todo pass todo");
});

test("owners and special mode bits reach the grader, and come back from a snapshot and an export", async () => {
  const lab = await newCustomPod();
  expect(await statusOf(lab, "1")).toBe("fail");
  await lab.sh("chmod 700 share/drop");
  expect(await statusOf(lab)).toBe("fail todo todo");
  expect(await lab.sh(`${SHARE}; ${RIGHTS}`)).toBe(SHARED);
  expect(await statusOf(lab)).toBe("pass todo todo");
  await lab.ok("export", join(lab.home, "work.tgz"));
  expect(await statusOf(lab, "1", "--exercise", lab.exercise, "--from", join(lab.home, "work.tgz"))).toBe("pass");
  await lab.ok("reset", "--yes");
  expect(await lab.sh(RIGHTS)).toBe("root:root 755\nroot:root 755");
  await lab.ok("restore", "--yes");
  expect(await lab.sh(RIGHTS)).toBe(SHARED);
  await lab.ok("reset", "--to", "2", "--yes");
  expect(await lab.sh(RIGHTS)).toBe(SHARED);
});

test("raised limits hold in the sandbox and in the pod, until they are taken out", async () => {
  const lab = await newCustomPod();
  const memory = async () => (await lab.container().inspect()).HostConfig.Memory / 2 ** 20;
  await lab.sh(`cat >heavy.py <<'END'\n${HEAVY}END`);
  expect([await statusOf(lab, "3"), await memory()]).toEqual(["pass", 2012]);
  rewrite(join(lab.exercise, "exercise.yaml"), (text) => text.replace(/^limits:\n( .*\n)+/m, ""));
  await editsSeen();
  await lab.ok("up");
  expect([(await lab.run(["grade", "3"])).stdout, await memory()]).toEqual([
    expect.stringMatching(/was stopped.*memory/s),
    1024,
  ]);
});

test.for([
  [
    { setup: "echo trying\nfalse\necho never" },
    3,
    /trying\n.*\nCorrect the exercise's `packages`, `collections`, `dockerfile` or `setup`/s,
  ],
  [{ dockerfile: "RUNN true" }, 3, /unknown instruction: RUNN.*Correct the exercise's/is],
  [{ setup: "nosuch.sh" }, 2, /exercise.yaml:4: the exercise has no file nosuch.sh/],
  [{ dockerfile: "FROM alpine" }, 2, /exercise.yaml:4: .*FROM line/],
  [{ limits: { seconds: 600 } }, 2, /exercise.yaml:5: .*from 8 to 120/s],
  [{ package: [] }, 2, /Did you mean `packages`\? The keys here are format, name, title, packages, collections, setup/],
])("%j is refused with its cause and fix", async ([keys, exitCode, told]) => {
  const args = ["grade", "--exercise", exerciseWith({ ...keys, steps }), "--from", folderWith({ "hello.sh": "" })];
  expect(await newLab().run(args)).toMatchObject({ exitCode, stderr: expect.stringMatching(told) });
});

test("a `solve` that writes outside the workspace is pointed to `setup`", async () => {
  const outside = exerciseWith({ steps: [{ ...steps[1], solve: ["touch /etc/job"] }] });
  expect((await newLab().run(["exercise", "verify", outside])).stdout).toMatch(
    /Read-only.*can change only \/root\/trial.*`setup`/,
  );
});

test("up follows an edit of the exercise's machines", async () => {
  const lab = await newPod(machinesExercise());
  const file = join(lab.exercise, "exercise.yaml");
  const text = readFileSync(file, "utf8");
  const edit = (edited) => {
    writeFileSync(file, edited);
    return editsSeen();
  };
  await edit(text.replace("  two:", "  three:"));
  await lab.ok("up");
  expect(await lab.sh("ssh three hostname; getent hosts two || echo gone")).toBe("three\ngone");
  expect(await lab.containers()).toHaveLength(3);
  await edit(text.replace("echo made", "echo no such luck >&2; exit 1; echo"));
  expect(await lab.run(["reset", "--yes"])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("no such luck"),
  });
  await edit(text);
  await lab.ok("up");
  expect(await lab.sh("ssh one cat /etc/setup-log")).toBe("made");
});
