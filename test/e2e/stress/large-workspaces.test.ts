import { join } from "node:path";
import { expect, test } from "vitest";
import { namesIn } from "#support/archives.js";
import { eventually, follow } from "#support/eventually.js";
import { SOLVE_STEP_ONE } from "#support/exercises.js";
import { newPod } from "#support/lab.js";

const ENVIRONMENT = `mkdir -p 'my [env]/lib' logs/__pycache__; touch logs/__pycache__/a.pyc 'my [env]/pyvenv.cfg'
for n in $(seq 16); do truncate -s 4M "my [env]/lib/$n.so"; done`;
const NAMED = "my [env]/ (64 MB)";

async function podWith(script) {
  const lab = await newPod();
  await lab.sh(script);
  return { ...lab, questionOf: async (...args) => (await lab.run(args)).stderr };
}

test("a large virtual environment is not graded, exported or watched, until its marker goes", async () => {
  const lab = await podWith(`${SOLVE_STEP_ONE}; ${ENVIRONMENT}`);
  for (let round = 0; round < 3; round++) await lab.ok("grade", "1");
  const file = join(lab.home, "work.tar.gz");
  expect(await lab.ok("export", file)).toContain(NAMED);
  expect((await namesIn(file)).filter((path) => /env|pyc/.test(path))).toEqual([]);

  const watching = lab.spawn(["grade", "1", "--watch", "--format", "json"]);
  const printed = follow(watching.stdout);
  await eventually(() => printed.text).toContain('"passed":1');
  const watched = await lab.sh(
    "grep -c ^inotify /proc/$(pgrep inotifywait)/fdinfo/3; find . -type d ! -path './my*' | wc -l",
  );
  expect(new Set(watched.split("\n")).size, watched).toBe(1);
  watching.kill("SIGINT");
  await watching;

  await lab.sh("mv my*/pyvenv.cfg /tmp");
  expect(await lab.run(["grade"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("my [env]/lib/ is 64 MB"),
  });
});

test("a restore and a catch-up leave it in place; a reset and a purge say that they delete it", async () => {
  const lab = await podWith(`${SOLVE_STEP_ONE}; ${ENVIRONMENT}`);
  await lab.ok("grade", "1");
  await lab.sh("mkdir -p app/node_modules; echo x > app/node_modules/a");
  const told = /eleted and not saved.*: app\/node_modules\/ \(1 kB\)\.\sNot saved, but left in place: my \[env\]\//;
  expect(await lab.questionOf("restore")).toMatch(told);
  expect(await lab.ok("restore", "--yes")).toMatch(told);
  expect(await lab.sh("ls; ls my*/lib | wc -l")).toBe("count.sh\ncount.txt\nlessons\nlogs\nmy [env]\n16");
  await lab.sh("touch /tmp/old-pod mine");
  expect(await lab.ok("reset", "--to", "2", "--yes")).toContain(`left in place: ${NAMED}`);
  expect(await lab.sh("ls /tmp; ls; ls my*/lib | wc -l")).toBe("count.sh\ncount.txt\nlessons\nlogs\nmy [env]\n16");

  for (const command of [["reset"], ["down", "--purge"]])
    expect(await lab.questionOf(...command)).toContain(
      `To be deleted and not saved, as a tool can make it again: ${NAMED}.\nTake`,
    );
  expect(await lab.ok("reset", "--yes")).toContain(`Deleted and not saved, as a tool can make it again: ${NAMED}.`);
  expect(await lab.sh("ls")).toBe("lessons\nlogs");
});

test("an older snapshot that holds such folders comes back whole, and only once", async () => {
  const paths = ["env/pyvenv.cfg", "env/lib/a.py", "__pycache__/a.pyc", "count.sh"];
  const lab = await podWith("mkdir env; touch env/pyvenv.cfg env/newer mine");
  const { id } = await lab.addSnapshot(Object.fromEntries(paths.map((path) => [path, `${path}\n`])));
  await lab.ok("restore", id, "--yes");
  expect((await lab.sh("find . -type f | xargs cat")).split("\n").sort()).toEqual(paths.sort());
  expect(await lab.ok("restore", "--yes")).not.toContain(`Snapshot ${id},`);
});

test("an over-limit workspace blocks a reset, and --skip-large is the way through", async () => {
  const lab = await podWith("mkdir out; echo small > out/small.txt; truncate -s 60M out/big.bin");
  const { Id, State } = await lab.container().inspect();
  const refused = await lab.run(["reset", "--yes"]);
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toMatch(/out\/big\.bin is 60 MB.*nothing was changed\.\n.*--skip-large/);
  expect(await lab.container().inspect()).toMatchObject({ Id, State: { Running: true, StartedAt: State.StartedAt } });
  expect(await lab.ok("reset", "--yes", "--skip-large")).toContain("out/big.bin");
  await lab.ok("restore", "--yes");
  expect(await lab.sh("ls out")).toBe("small.txt");
});

test("--skip-large keeps the work among a flood of empty files, hard links and a terabyte of nothing", async () => {
  const lab = await podWith(`mkdir out; echo small > out/small.txt; echo work > new.txt; seq 31000 | xargs touch
    truncate -s 30M one; ln one two; truncate -s 1T endless`);
  expect(await lab.ok("reset", "--yes", "--skip-large")).toContain("did not fit: endless");
  const [saved] = await lab.saved();
  expect(["new.txt", "out/small.txt"].map((path) => saved.get(path)?.data.toString())).toEqual(["work\n", "small\n"]);
});

test("--skip-large keeps the work before junk that an earlier snapshot holds", async () => {
  const junk = (megabytes, name) => `mkdir -p junk; head -c ${megabytes}M /dev/zero | split -b 64K - junk/${name}`;
  const lab = await podWith(junk(39, "a"));
  await lab.run(["grade", "2"]);
  await lab.sh(`${junk(6, "b")}; head -c 2M /dev/zero > count.sh; ${ENVIRONMENT}`);
  expect(await lab.questionOf("reset")).toContain("(junk/ is 45 MB)");
  expect(await lab.questionOf("reset", "--skip-large")).toMatch(/\d+ files will not fit: \d+ in junk\/\./);
  expect(await lab.ok("down", "--purge", "--yes", "--skip-large")).toMatch(
    /did not fit: \d+ in junk\/\. Deleted.*my \[env\]/,
  );
  expect((await lab.saved())[0].get("count.sh").data).toHaveLength(2 << 20);
});
