import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { drawn, loadExercise } from "#grader/exercise/exercise.js";
import { servedClass } from "#support/class.js";
import { editsSeen, exerciseWith } from "#support/exercises.js";
import { rewrite } from "#support/folders.js";
import { newLab } from "#support/lab.js";

const definition = {
  parameters: { port: "<<8000..8999>>", site: "<<a>>" },
  steps: [
    { points: 3, work: ["port.txt"], checks: [{ kind: "file", path: "port.txt", lines: ["<<= port >>"] }] },
    {
      points: 5,
      partial: true,
      work: ["url.sh"],
      checks: [
        { kind: "command", title: "The site", runs: [{ run: "bash url.sh", stdout: { contains: ["<<= site >>"] } }] },
        { kind: "script", title: "The port", hidden: true, run: 'bash "$CHECKS/port.sh"', advice: "Add the port." },
      ],
    },
  ],
};
const files = {
  "scaffold/task.txt": "<<= site >> <<= port >>\n",
  "lessons/en/1.md": "Write <<= port >> in port.txt.",
  "lessons/en/2.md": "url.sh prints <<= site >> and the port.",
  "hints/en.yaml": "1: [It is <<= port >>., Use echo.]\n2: [Use echo., Add a colon.]",
  "solution/1/port.txt": "<<= port >>",
  "solution/2/url.sh": "echo <<= site >>:<<= port >>",
  "checks/port.sh": "bash url.sh | grep -q :<<= port >> || { echo no <<= port >>; exit 1; }",
};
const SOLVE = "read site port <task.txt; echo $port >port.txt; echo echo $site:$port >url.sh";

test("each learner has values of their own, through a copy, a reset, exports, a regrade and hand-ins", async () => {
  const folder = exerciseWith(definition, files);
  const room = await servedClass("id\nann\nbob\n", "--exercise", folder);
  const inPod = async (id, command) => (await room.as(id, `cd trial; ${command}`)).stdout;
  const tasks = {};
  for (const id of ["ann", "bob"]) tasks[id] = (await inPod(id, "cat task.txt")).split(" ");

  // Each reads their own, and two solutions fail in each other's pods.
  expect(tasks.ann[0]).not.toBe(tasks.bob[0]);
  for (const [id, other] of [
    ["ann", "bob"],
    ["bob", "ann"],
  ]) {
    const told = await inPod(id, "lab show 1; cat lessons/1.md; lab hint 1");
    expect(told.match(/8\d{3}/g)).toEqual(Array(3).fill(tasks[id][1]));
    expect(await inPod(id, `${SOLVE}; lab grade`)).toContain("2/2 passed, 8 of 8 points");
    await room.ok("export", join(room.home, `${id}.tgz`), "--pod", id);
    tasks[other].copy = readFileSync(join(room.home, `${id}.tgz`));
  }
  for (const id of ["ann", "bob"]) {
    const { stdout } = await room.as(id, "tar -xz -C trial; lab grade", { input: tasks[id].copy });
    expect(stdout).toContain("0/2 passed, 0 of 8 points");
  }

  // The values outlast a reset, and a catch-up solves with them.
  await room.ok("class", "reset", "--all", "--to", "2", "--yes");
  for (const id of ["ann", "bob"]) {
    const [site, port] = tasks[id];
    expect(await inPod(id, "cat task.txt; cat port.txt")).toBe(`${site} ${port}\n${port}`);
  }

  // Exports carry the points, and nothing of a hidden check.
  await inPod("ann", `echo echo ${tasks.ann[0]} >url.sh`);
  const exported = (format) => room.ok("class", "export", "--format", format, "--counts", "last");
  expect(await exported("csv")).toContain("ann,,0,2.5,2.5,1\nbob,,0,0,0,1");
  expect(await exported("canvas")).toContain("Points Possible,,,,,8");
  const json = await exported("json");
  expect(JSON.parse(json).learners[0]).toMatchObject({
    points: 2.5,
    possible: 8,
    steps: [{ possible: 3 }, { points: 2.5 }],
  });
  expect(json).toContain("A hidden check fails. Add the port.");
  expect(json).not.toContain(`no ${tasks.ann[1]}`);
  expect(await room.ok("class", "override", "bob", "--points", "7.5", "--reason", "Oral exam")).toContain("7.5 of 8");

  // A regrade goes by each learner's own values.
  rewrite(join(folder, "exercise.yaml"), (text) => text.replace("points: 3", "points: 4"));
  await editsSeen();
  await room.ok("class", "regrade", "--yes");
  expect(await room.ok("class", "export", "--format", "csv")).toContain("ann,,4,5,9,,1\nbob,,4,5,7.5,yes,1");

  // Handed-in work is graded by the draw that it names, or by the one that is asked for.
  const from = (path, ...args) => room.run(["grade", "--exercise", folder, "--from", join(room.home, path), ...args]);
  expect((await from("ann.tgz")).exitCode).toBe(0);
  expect((await from("ann.tgz", "2", "--draw", "bob")).stdout).toContain("0/1 passed");
  const revealed = await from("ann.tgz", "--draw", "bob", "--show-hidden", "--format", "json");
  expect(revealed.stdout).toContain(`no ${tasks.bob[1]}`);
  mkdirSync(join(room.home, "all/dee"), { recursive: true });
  writeFileSync(join(room.home, "all/dee/port.txt"), "8000");
  for (const name of ["ann", "cy"]) cpSync(join(room.home, "ann.tgz"), join(room.home, `all/${name}.tgz`));
  const { stdout, stderr } = await from("all", "--each", "--format", "csv");
  expect(stdout).toMatch(/ann.tgz,4,5,9,\n.*\ndee,,,,"Not graded.*no .lab-draw.*--draw/);
  expect(stderr).toContain("ann.tgz and cy.tgz all have the values of ann");
});

test("a pod of one's own keeps its values through a reset, a purge and the loss of its record", async () => {
  const [own, folder] = [newLab(), exerciseWith(definition, files)];
  await own.up(folder);
  const task = await own.sh("cat task.txt");
  expect(
    Object.values((await own.json("status")).parameters)
      .reverse()
      .join(" "),
  ).toBe(task);
  await own.ok("reset", "--yes");
  expect(await own.sh(`${SOLVE}; cat task.txt`)).toBe(task);
  own.openApp().ownDatabase.run("DELETE FROM pods");
  await own.up(folder);
  await own.ok("grade");
  await own.ok("down", "--purge", "--yes");
  await own.up(folder);
  expect(await own.sh("cat task.txt")).toBe(task);
});

test("verify tries three draws, and refuses checks that a copy passes", async () => {
  const [own, folder] = [newLab(), exerciseWith(definition, files)];
  expect(await own.ok("exercise", "verify", folder, "--quick")).toContain(
    "draw example-3: the solution of example fails",
  );
  const steps = [{ work: ["port.txt"], checks: [{ kind: "file", path: "port.txt", matches: "^8" }] }];
  expect(await own.run(["exercise", "verify", exerciseWith({ ...definition, steps }, files)])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("a neighbour's work can be copied"),
  });
});

test("a machine's setup has each learner's own value, in their pod and in their grades", async () => {
  const facts = [{ machines: ["web1"], file: "/etc/<<= site >>", absent: true }];
  const folder = exerciseWith(
    {
      parameters: { site: "<<a>>" },
      machines: { web1: { setup: "touch /etc/<<= site >>; echo <<= site >> >/etc/fault" } },
      steps: [{ work: ["fix.yml"], checks: [{ kind: "playbook", playbook: "fix.yml", runs: [{ facts }] }] }],
    },
    {
      "scaffold/inventory.ini": "web1",
      "scaffold/ansible.cfg": "[defaults]\ninventory = inventory.ini",
      "lessons/en/1.md": "Write fix.yml, which removes the file that /etc/fault names.",
      "hints/en.yaml": "1: [Look at web1., Use rm.]",
      // It fails on a machine of another draw.
      "solution/1/fix.yml": "[{ hosts: web1, gather_facts: false, tasks: [raw: sudo rm /etc/<<= site >>] }]",
    },
  );
  const room = await servedClass("id\nann\nbob\n", "--exercise", folder);
  const inPod = async (id, command) => (await room.as(id, `cd trial; ${command}`)).stdout;
  const siteOf = (id) => drawn(loadExercise(folder), id).draw.values.site;
  const fix = (id) =>
    `echo '[{ hosts: web1, gather_facts: false, tasks: [raw: sudo rm /etc/${siteOf(id)}] }]' >fix.yml`;
  const LOOK = "ssh web1 cat /etc/fault";

  expect(await inPod("ann", LOOK)).toBe(siteOf("ann"));
  expect(await inPod("bob", `ssh web1 sudo rm /etc/fault; lab machines reset >&2; ${LOOK}`)).toBe(siteOf("bob"));
  await room.ok("class", "reset", "ann", "--yes");
  expect(await inPod("ann", LOOK)).toBe(siteOf("ann"));

  expect(await inPod("ann", `${fix("ann")}; lab grade`)).toContain("1/1 passed");
  expect(await inPod("bob", `${fix("ann")}; lab grade`)).toContain("0/1 passed");
  expect(await inPod("bob", `${fix("bob")}; lab grade`)).toContain("1/1 passed");
  await room.ok("exercise", "verify", folder, "--quick", "--draw", "ann", "bob");
});
