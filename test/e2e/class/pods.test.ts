import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { namesIn, textIn } from "#support/archives.js";
import { enrolledClass, newClass, servedClass } from "#support/class.js";
import { crashingAt } from "#support/crashing.js";
import { eventually } from "#support/eventually.js";
import { logsExercise, machinesExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { freePort } from "#support/ports.js";
import { expectRefusal } from "#support/refusal.js";

test("a class of one exercise, from its roster through a kill -9 of the server to its purge", async () => {
  const room = await newClass();
  const [BO, file] = ["bo@example.org", join(room.home, "all.tgz")];
  const roster = `ID;Name\nann;山田 花子\n${BO};=1+1 \x1b[2J\n`;
  expect((await room.enrol(`${roster}ANN;Again\n`)).stderr).toContain("rows 2 and 4 have the same id ann");
  expect(await room.containers()).toEqual([]);
  expect((await room.enrol(roster, "--exercise", logsExercise())).stdout).toContain("2 of 2 pods are up");
  await room.serve();
  await room.handOut();

  // A grade in the pod reaches status and the exports, where names stay text.
  expect((await room.as("ann", `echo ann > who; ${SOLVE_STEP_ONE}; lab grade 1`)).exitCode).toBe(0);
  expect((await room.as(BO, "echo 'echo 3' > logs/count.sh; lab grade")).exitCode).toBe(1);
  const status = await room.ok("class", "status");
  expect(status).toMatch(/ann +山田 花子 +✓ +· +1 /);
  expect(status).toContain(`Step 1, 1 learner: ${BO}`);
  expect(status).not.toContain("\x1b");
  expect(await room.ok("class", "export", "--format", "csv")).toBe(
    `id,name,step 1,step 2,total,email\nann,山田 花子,1,0,1,\n${BO},'=1+1 \\x1b[2J,0,0,0,${BO}`,
  );
  expect(await room.ok("class", "export", "--format", "canvas")).toContain(
    "Student,ID,SIS User ID,SIS Login ID,Section,Reading a log\nPoints Possible,,,,,2\n山田 花子,,,ann,,1",
  );
  await room.ok("class", "export", "--format", "workspaces", "--output", file);
  expect(await textIn(file, "./ann/count.txt")).toBe("3");

  // Enrolling again adds newcomers alone, and given steps earn no points.
  expect((await room.enrol(`${roster}cy;Third\n`)).stdout).toContain("3 of 3");
  expect(await room.work("ann", "cat /root/who count.txt")).toBe("ann\n3");
  await room.ok("class", "reset", "cy", "--to", "2", "--yes");
  expect((await room.run(["class", "grade"])).exitCode).toBe(1);
  expect(await room.row("cy")).toMatchObject({
    points: 0,
    steps: [{ status: "pass", given: true }, { status: "todo" }],
  });
  expect(await room.ok("class", "export")).toMatch(
    /^id,name,step 1,step 2,total,given steps,email\nann,.*,1,0,1,,\n.*\ncy,Third,0,0,0,1,$/,
  );

  // After kill -9 of the server, a login starts a stopped pod with every result and file.
  await room.stop("SIGKILL");
  await room.ok("class", "down");
  await room.serve();
  expect((await room.as("ann", "cat logs/count.txt; lab steps")).stdout).toMatch(/^3\nlogs: 1\/2 passed/);

  // A purge leaves no pod, and keeps grades and work until the next class.
  await room.ok("class", "down", "--purge", "--yes");
  expect(await room.containers()).toEqual([]);
  expect((await room.as("ann", "true")).stderr).toContain("class has ended");
  expect((await room.json("class", "export")).learners[0].points).toBe(1);
  await room.ok("class", "export", "--format", "workspaces", "--output", file);
  expect(await namesIn(file)).toContain("./ann/count.txt");
  expect((await room.enrol("id\nnext\n")).stdout).toContain("1 of 1");
  expect((await room.json("snapshots", "--pod", "ann")).snapshots).toEqual([]);
});

test("a second server is refused, and leaves the pods to the first", async () => {
  const room = await servedClass("id\nann\n");
  const ports = ["--port", String(await freePort()), "--web-port", String(await freePort())];
  const second = await room.spawn(["class", "serve", ...ports], { timeout: 30_000 });
  expectRefusal(second, 2, ["Another `lab class serve` is running", "end it first"]);
  expect((await room.as("ann", "lab steps")).stdout).toContain("0/2 passed");
});

test("a pod that has lost its container is named, and stops no other; a reset fixes it, also when half made", async () => {
  const room = await enrolledClass("id\nann\ncy\n");
  await room.work("cy", "touch begun");
  await room.container("cy").remove({ force: true });
  expect(await room.run(["class", "grade"])).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining("ann"),
    stderr: expect.stringContaining("lab: cy: There is no pod"),
  });
  expect(await room.ok("class", "reset", "cy", "--to", "2", "--yes")).toContain("cy: The work is saved");
  await room.work("cy", "echo mine > notes.txt");
  expect((await room.spawn(["class", "reset", "cy", "--yes"], crashingAt(2))).signal).toBe("SIGKILL");
  expect((await room.run(["grade", "--pod", "cy"])).stderr).toContain("half made");
  await room.ok("class", "reset", "cy", "--yes");
  await room.ok("class", "restore", "cy", "--yes");
  expect(await room.work("cy", "cat notes.txt")).toBe("mine");
  expect((await room.row("cy")).steps[0].given).toBe(true);
});

test("machines whose reset was killed do not show as running, and the next login makes them", async () => {
  const room = await servedClass("id\nann\n", "--exercise", machinesExercise());
  // Before the old machine is removed, and once the new one runs but lets nobody in.
  for (const request of [1, 4]) {
    await room.work("ann", "ssh one touch mark; ssh two touch mark");
    expect((await room.spawn(["machines", "reset", "one", "--pod", "ann"], crashingAt(request))).signal).toBe(
      "SIGKILL",
    );
    const { machines } = await room.json("machines", "--pod", "ann");
    expect(machines.map(({ state }) => state)).toEqual(["absent", "running"]);
    expect((await room.as("ann", "ssh one 'ls; cat /etc/setup-log'; ssh two ls")).stdout).toBe("made\nmark");
  }
});

test("a runaway pod is flagged and reset, while its neighbour keeps working", async () => {
  const room = await servedClass("id\nann\nbo\n", "--exercise", logsExercise({ runs: true }), "--disk", "60");
  const runaway = `echo mine > logs/mine.txt; (python3 -c "x = []
while True: x.append(b'x' * 10**7)"; fallocate -l 80M logs/hoard; python3 -c "import os, time
while True:
  try: os.fork() or time.sleep(999)
  except OSError: time.sleep(1)") >/dev/null 2>&1 &`;
  await room.as("bo", runaway);
  expect((await room.as("ann", `${SOLVE_STEP_ONE}; lab grade 1`)).exitCode).toBe(0);
  await eventually(() => room.row("bo")).toMatchObject({
    pod: "stopped",
    flag: expect.stringContaining("may use 60 MB"),
  });
  expect((await room.as("bo", "true")).stderr).toContain("The pod was stopped");
  await room.ok("class", "reset", "bo", "--yes", "--skip-large");
  await room.ok("class", "restore", "bo", "--yes");
  expect((await room.as("bo", "cat logs/mine.txt")).stdout).toBe("mine");
});

test("a learner who is reset while logged in is told why", async () => {
  const room = await servedClass("id\neve\n");
  const session = room.as("eve", "echo in; sleep 100", { flags: ["-tt"], all: true });
  const command = room.spawn(["exec", "--pod", "eve", "--", "sh", "-c", "echo in; sleep 100"]);
  await Promise.all([once(session.stdout, "data"), once(command.stdout, "data")]);
  await room.ok("class", "reset", "eve", "--yes");
  expect((await session).all).toContain("Your instructor is resetting this pod");
  expect((await command).stderr).toContain("Your instructor is resetting this pod");
});

test("the in-pod lab lists snapshots and brings a file or all back, and given steps stay given", async () => {
  const room = await servedClass("id\nann\n");
  const run = async (command) => (await room.as("ann", `cd logs; ${command}`)).stdout;
  await run("mkdir -p old/日本語; touch old/日本語/a.txt c.txt n.txt");
  await room.ok("class", "reset", "ann", "--to", "2", "--yes");
  const [{ id }] = JSON.parse(await run("lab snapshots --format json")).snapshots;
  expect(await run(`lab snapshots ${id}`)).toContain("old/日本語/a.txt");
  expect(await run(`cd logs; lab restore ${id} --file ../n.txt; cd ..; ls *.txt`)).toMatch(
    /n.txt is back.*\ncount.txt\nn.txt$/s,
  );
  expect(await run(`rm n.txt; lab restore ${id} --file n.txt --file old >&2; ls n.txt old/*/*`)).toBe(
    "n.txt\nold/日本語/a.txt",
  );
  await run("rm -r n.txt old");
  await room.ok("restore", id, "--file", "n.txt", "--file", "old", "--yes", "--pod", "ann");
  expect(await run("ls n.txt old/*/*")).toBe("n.txt\nold/日本語/a.txt");
  expect(await run(`lab restore ${id}; ls c*.txt`)).toMatch(/is back.*\nc.txt$/s);
  expect(JSON.parse(await run("lab steps --format json")).steps[0].given).toBe(true);
  expect((await room.as("ann", `lab restore ${id} --file /etc/passwd`)).exitCode).toBe(2);
});
