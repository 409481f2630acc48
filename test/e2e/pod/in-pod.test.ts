import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { eventually, follow } from "#support/eventually.js";
import { COUNT, exerciseWith, logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { agentPids, DOCKER_HOST, newPod } from "#support/lab.js";
import { freePort } from "#support/ports.js";

test("a login shows the next step, which goes from failing to passing with in-pod commands only, guided by hints", async () => {
  const hints =
    "1:\n  file: [Use grep., It has -c.]\n  count: [Run it., Save its output.]\n2: [Use sed., Then sort.]\n";
  const lab = await newPod(logsExercise({}, { "hints/en.yaml": hints }));
  const login = await lab.ssh("", { flags: "-tt", input: "echo in $PWD; exit\n" });
  expect(login.stdout).toMatch(/0\/2 passed.*Next: step 1.*in \/root\/logs/s);
  expect((await lab.ssh("lab show")).stdout).toContain("Count the errors");
  await lab.sh("touch count.txt");
  const failing = await lab.ssh("lab grade 1");
  expect(failing).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("count.sh is missing") });
  expect(failing.stdout).toBe((await lab.run(["grade", "1"])).stdout);

  const [first, second] = [(await lab.ssh("lab hint")).stdout, (await lab.ssh("lab hint")).stdout];
  expect(first).toMatch(/^Step 1, hint 1 of \d, towards: count.sh/);
  expect(second).toMatch(/^Step 1, hint 2 of/);
  await lab.sh(`echo '${COUNT}' > count.sh`);
  expect((await lab.ssh("lab hint")).stdout).toMatch(/^Step 1, hint 1 of \d, towards: count.txt/);

  const passing = await lab.ssh(`${SOLVE_STEP_ONE} && lab grade 1 --format json`);
  expect(passing.exitCode).toBe(0);
  expect(JSON.parse(passing.stdout).passed).toBe(1);
  expect((await lab.ssh("lab steps")).stdout).toBe(await lab.ok("steps"));
  expect(await lab.ssh("lab grade 9")).toMatchObject({ exitCode: 2, stderr: (await lab.run(["grade", "9"])).stderr });
});

test("lessons follow --lang, or else the client's locale", async () => {
  const lab = await newPod("ansplug");
  expect((await lab.ssh("lab show 2", { flags: "-o SetEnv=LANG=ja_JP.UTF-8" })).stdout).toMatch(
    /\p{sc=Hiragana}[\s\S]*Model-written/u,
  );
  expect((await lab.ssh("lab hint --lang ko")).stdout).toMatch(/\p{sc=Hangul}/u);
  expect(await lab.ssh("lab show --lang fr")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("en, ja and ko"),
  });
});

test("a request cannot name another pod or a machine that is not there, or be of another version", async () => {
  const lab = await newPod();
  const script = `import socket; s = socket.socket(socket.AF_UNIX); s.connect("/run/lab/link")
s.send(b'{"protocol": 1, "verb": "steps", "pod": "other", "steps": [], "watch": false, "language": {"asked": null, "locale": []}, "format": {"name": "text", "columns": 80, "colour": false, "live": false}}\\n')
print(s.recv(999).decode())`;
  const sentence = "The exercise logs has no machines: all of its work is done in the pod.";
  expect(await lab.ok("machines")).toBe(sentence);
  expect(await lab.ssh("lab machines reset")).toMatchObject({ exitCode: 0, stdout: sentence });
  expect(await lab.json("status")).not.toHaveProperty("machines");
  expect((await lab.ssh("python3", { input: script })).stdout).toMatch(/refuses the request.*pod/);
  const ofOldImage = script.replace('"pod": "other", ', "").replace(', "live": false', "");
  expect((await lab.ssh("python3", { input: ofOldImage })).stdout).toContain("different versions");
  expect(await lab.ssh("lab reset")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("runs on the host"),
  });
});

test("watch in the pod grades on save, moves on, and is quiet when idle", async () => {
  const lab = await newPod();
  const watching = await lab.startSsh("lab grade --watch", { flags: "-tt" });
  const seen = follow(watching.child.stdout);
  await eventually(() => seen.text).toContain("lab show 1");
  await lab.sh(`echo '${COUNT}' > count.sh`);
  await eventually(() => seen.text).toContain("count.txt is missing");
  await lab.sh("echo 3 > count.txt");
  await eventually(() => seen.text).toContain("lab show 2");
  const settled = seen.text;
  await sleep(1500);
  expect(seen.text).toBe(settled);
  watching.child.stdin.write("\x03");
  expect((await watching.child).exitCode).toBe(130);
  await eventually(async () => (await lab.ssh("pgrep inotifywait")).stdout).toBe("");
});

test("watch on the host works through an engine reached over TCP", async () => {
  const [lab, port] = [await newPod(), await freePort()];
  const proxy = createServer({ allowHalfOpen: true }, (client) => {
    const engine = connect({ path: DOCKER_HOST.replace("unix://", ""), allowHalfOpen: true });
    client
      .on("error", () => engine.destroy())
      .pipe(engine.on("error", () => client.destroy()))
      .pipe(client);
  }).listen(port, "127.0.0.1");
  const watching = lab.spawn(["grade", "--watch", "--format", "json"], {
    env: { DOCKER_HOST: `tcp://127.0.0.1:${port}` },
  });
  const seen = follow(watching.stdout);
  await eventually(() => seen.text).toContain('"status":"todo"');
  await lab.sh("touch count.txt");
  await eventually(() => seen.text).toContain("count.sh is missing");
  watching.kill("SIGINT");
  expect((await watching).exitCode).toBe(130);
  proxy.close();
});

test("a catch-up really solves the steps before, and shows them as given", async () => {
  const steps = ["a", "b", "c"].map((name) => ({
    work: [name],
    solve: [`echo solved > ${name}`],
    checks: [{ kind: "file", path: name, lines: ["solved"] }],
  }));
  const lab = await newPod(exerciseWith({ steps }));
  await lab.sh("touch mine");
  await lab.ok("reset", "--to", "3", "--yes");
  expect((await lab.ssh("lab steps")).stdout).toMatch(/2 {2}Step 2 +given, not earned\n.*todo {2}3/);
  const graded = JSON.parse((await lab.ssh("lab grade --format json")).stdout).steps;
  expect(graded.map(({ status, given }) => `${status} ${given}`)).toEqual(["pass true", "pass true", "todo false"]);
  await lab.ok("restore", "--yes");
  expect((await lab.json("steps")).steps.some(({ given }) => given)).toBe(false);
});

test("a link that is down says how to bring it back, and down leaves no process", async () => {
  const lab = await newPod();
  expect((await lab.ssh("lab steps")).exitCode).toBe(0);
  const [agent, ...others] = agentPids(lab.home);
  expect(others).toEqual([]);
  process.kill(agent, "SIGKILL");
  await eventually(() => lab.ssh("rm -f /run/lab/expected; lab steps")).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("Run `lab up` on the host"),
  });
  await lab.ok("up");
  expect((await lab.ssh("lab steps")).exitCode).toBe(0);
  await lab.ok("down");
  await eventually(() => agentPids(lab.home)).toEqual([]);
});
