import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { FIRST_RELEASE } from "#support/first-release.js";
import { ROOT, rewrite } from "#support/folders.js";
import { SECOND_RELEASE } from "#support/second-release.js";
import { newState } from "#support/state.js";

const BO = "pods/bologs0000000000000000-aa7b745b";
const CY = "pods/cylogs0000000000000000-58c2c9a9";

function stateOf(release: string) {
  const lab = newState();
  cpSync(join(release, "state"), lab.home, { recursive: true });
  return lab;
}

type Lab = ReturnType<typeof stateOf>;

const filesIn = ({ home }: Lab, pattern: RegExp): string[] =>
  readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((path) => pattern.test(path))
    .sort();

/** Every row of both databases, and every old file or archive that is left. */
function contentOf(lab: Lab) {
  const app = lab.openApp();
  const rows = [app.classDatabase, app.ownDatabase].map((database) =>
    database
      .all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'obsoleteFiles'")
      .map(({ name }) => [name, JSON.stringify(database.all(`SELECT * FROM ${name}`))]),
  );
  app.close();
  return { rows, files: filesIn(lab, /\.json|\.tar\.gz/) };
}

/** Opens both databases in a process of its own, as a command would. */
const migrate = ({ env }: Lab, more = {}, order = ["classDatabase", "ownDatabase"]) =>
  execa(
    process.execPath,
    [
      "--input-type=module",
      "--eval",
      `import { App } from "#lab/runtime/app.js";
       const app = new App();
       for (const name of ${JSON.stringify(order)}) app[name].all("SELECT 1");`,
    ],
    { env: { ...env, ...more } },
  );

const killedAt = (call: string, path: string) => ({
  NODE_OPTIONS: `--import=${join(ROOT, "test/support/crash-at-file.mjs")}`,
  CRASH_AT_CALL: call,
  CRASH_AT_PATH: path,
});

/** Overwrites both databases, and brings them back from their copies. */
function damageAndRepair(lab: Lab): void {
  const app = lab.openApp();
  for (const database of [app.classDatabase, app.ownDatabase].filter(({ copy }) => existsSync(copy))) {
    writeFileSync(database.file, "x".repeat(100));
    database.repair(new Date());
  }
  app.close();
}

test.for([
  ["first", FIRST_RELEASE],
  ["second", SECOND_RELEASE],
])("the %s release's files are taken in and deleted, and the databases' copies need them no more", ([, release]) => {
  const lab = stateOf(release);
  const archives = filesIn(lab, /\.tar\.gz/);
  const content = contentOf(lab);
  expect(content.files).toEqual(archives);
  damageAndRepair(lab);
  expect(contentOf(lab)).toEqual(content);
});

test.for([
  ["inside the class's transaction", SECOND_RELEASE, "readFileSync", "cylogs.*/2.json"],
  ["between the commit and the copy", SECOND_RELEASE, "openSync", "class.db.copy"],
  ["before the copy is in its place", SECOND_RELEASE, "renameSync", "class.db.copy"],
  ["while it deletes the old files", SECOND_RELEASE, "rmSync", "bologs.*/1.json.copy"],
  ["inside the transaction that begins at version 1", FIRST_RELEASE, "readFileSync", "dee/pod.json"],
  ["inside the transaction that makes own.db", FIRST_RELEASE, "readFileSync", "default/hints.json"],
  ["while it deletes an own pod's files", FIRST_RELEASE, "rmSync", "default/pod.json"],
])("a migration that is killed %s loses nothing", async ([, release, call, path]) => {
  const whole = contentOf(stateOf(release));
  const lab = stateOf(release);
  await expect(migrate(lab, killedAt(call, path))).rejects.toThrow("SIGKILL");
  const damaged = newState();
  cpSync(lab.home, damaged.home, { recursive: true });
  expect(contentOf(lab)).toEqual(whole);
  // The old files go only once the copy has what was in them. The release's own copy lacks its last changes.
  damageAndRepair(damaged);
  const ofFiles = ({ rows }: typeof whole) => rows.flat().filter(([name]) => /^(pod|snapshots|versions)/.test(name));
  expect(ofFiles(contentOf(damaged))).toEqual(ofFiles(whole));
});

test("processes that open an old state folder at once migrate it once", async () => {
  const whole = contentOf(stateOf(SECOND_RELEASE));
  const lab = stateOf(SECOND_RELEASE);
  await Promise.all([migrate(lab), migrate(lab), migrate(lab, {}, ["ownDatabase", "classDatabase"])]);
  expect(contentOf(lab)).toEqual(whole);
});

test.for([
  ["damaged", '{"format": 1, "na'],
  ["emptied of its keys", '{"format": 1}'],
  ["of a newer format", '{"format": 2, "exercise": "logs", "digest": "0", "serving": {}}'],
])("a file that is %s is never deleted, and its copy is taken in", ([, text]) => {
  const whole = contentOf(stateOf(SECOND_RELEASE));
  const lab = stateOf(SECOND_RELEASE);
  const spoilt = ["exercises/4da768be79db4bce.json", `${BO}/pod.json`, `${CY}/snapshots/2.json`];
  for (const path of spoilt) writeFileSync(join(lab.home, path), text);
  expect(contentOf(lab)).toEqual({ rows: whole.rows, files: [...whole.files, ...spoilt].sort() });
  for (const path of spoilt) expect(readFileSync(join(lab.home, path), "utf8")).toBe(text);
});

test("a learner whose pod's record is lost keeps their points and their given steps", async () => {
  const lab = stateOf(SECOND_RELEASE);
  for (const name of ["pod.json", "pod.json.copy"]) writeFileSync(join(lab.home, BO, name), "{");
  const { learners } = await lab.json("class", "status");
  expect(learners.find(({ id }) => id === "bo").marks[0]).toMatchObject({ points: 1, given: [1] });
});

test("the id of a snapshot whose description is lost stays taken", () => {
  const lab = stateOf(SECOND_RELEASE);
  writeFileSync(join(lab.home, CY, "snapshots/2.json"), "");
  rmSync(join(lab.home, CY, "snapshots/2.json.copy"));
  const sql = "SELECT id, dropped FROM snapshots WHERE key LIKE 'cy%' ORDER BY id";
  expect(lab.openApp().classDatabase.all(sql)).toEqual([
    { id: 1, dropped: 0 },
    { id: 2, dropped: 1 },
  ]);
});

test("hints, and a reset of machines that was cut short, are kept", () => {
  const lab = stateOf(SECOND_RELEASE);
  rewrite(join(lab.home, CY, "pod.json"), (text) => JSON.stringify({ ...JSON.parse(text), pendingMachines: ["one"] }));
  const { counts } = JSON.parse(readFileSync(join(lab.home, CY, "hints.json"), "utf8"));
  const { classDatabase } = lab.openApp();
  expect(classDatabase.values("SELECT value FROM pods WHERE key LIKE 'cy%'")).toMatchObject([
    { pendingMachines: ["one"] },
  ]);
  expect(classDatabase.values("SELECT value FROM podNotes WHERE name = 'hints'")).toEqual([counts]);
});

test("a database has no file outside its folder deleted", () => {
  const [lab, other] = [newState(), newState()];
  const file = join(other.home, "notes.json");
  writeFileSync(file, "{}");
  const app = lab.openApp();
  app.classDatabase.insert("obsoleteFiles", { path: relative(lab.home, file) });
  app.close();
  lab.openApp().classDatabase.check();
  expect(existsSync(file)).toBe(true);
});
