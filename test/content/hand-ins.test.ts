import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { writeTar } from "#common/workspace/archive.js";
import { gzipped } from "#common/workspace/disk.js";
import { eventually } from "#support/eventually.js";
import { logsExercise } from "#support/exercises.js";
import { scratchFolder } from "#support/folders.js";
import { solvedWith } from "#support/grading.js";
import { newLab, sandboxesOf } from "#support/lab.js";
import { explorerZip, finderZip, powerShellZip, withModes, zipOf } from "#support/zips.js";

const CAUSES = 'sed -n "s/^ERROR //p" "$1" | sort -u\n';

async function folderOf(files) {
  const folder = scratchFolder();
  for (const [file, bytes] of Object.entries(files)) writeFileSync(join(folder, file), await bytes);
  return folder;
}

const eachIn = (folder) => ["grade", "--exercise", logsExercise({ runs: true }), "--from", folder, "--each"];
const each = (folder, ...args) => newLab().run([...eachIn(folder), ...args]);

test("correct work passes however it was packed, and with CRLF", async () => {
  const [lab, solved] = [newLab(), await solvedWith()];
  const withCrlf = [...solved].map(([path, entry]) => [
    path,
    /\.(cfg|ini|json|py|txt|yml)$/.test(path) ? entry.data.toString().replaceAll("\n", "\r\n") : entry,
  ]);
  const files = {
    "explorer.zip": explorerZip(solved, "Lab 1/"),
    "finder.zip": finderZip(solved, "ansplug copy/"),
    "powershell.zip": powerShellZip(solved),
    "tar-exe.tgz": buffer(gzipped(writeTar(withModes(solved, 0o666, 0o777)))),
    "with-crlf.zip": explorerZip(withCrlf),
    "wsl.zip": zipOf(withModes(solved, 0o777, 0o777), { under: "hw/" }),
  };
  const folder = await folderOf(files);
  // This fills the cache, which then spares the batch all work that reads as the same.
  expect((await lab.json("grade", "--from", join(folder, "wsl.zip"))).passed).toBe(8);
  const { handIns } = JSON.parse(await lab.ok("grade", "--from", folder, "--each", "--format", "json"));
  expect(handIns.map(({ name, passed }) => [name, passed])).toEqual(Object.keys(files).map((name) => [name, 8]));
});

test("a download becomes one table, in which a bad hand-in is a row", async () => {
  const download = await zipOf({
    "=1+1\x1b[2J_11_assignsubmission_file/work.zip": await explorerZip({ "logs/causes.sh": CAUSES }),
    "Bo_12_assignsubmission_file/causes.sh": CAUSES.replace("\n", "\r\n"),
    "Cy_13_assignsubmission_file/work.zip": "PK\x03\x04 and no more",
    "marks.xlsx": "",
  });
  const file = join(await folderOf({ "all.zip": download }), "all.zip");

  const text = await each(file);
  expect(text.exitCode).toBe(2);
  expect(text.stdout).toMatch(
    /^hand-in +1 +2 +total\n=1\+1\\x1b\[2J_11 +· +✓ +1\nBo_12 +· +✗ +0\nCy_13 +\? +\? +The zip .* damaged/,
  );
  expect(text.stderr).toMatch(/marks\.xlsx[\s\S]*lab: Cy_13: .*\nDownload it again/);

  expect(parse((await each(file, "2", "--format", "csv")).stdout)).toEqual([
    ["hand-in", "step 2", "total", "problem"],
    ["'=1+1\\x1b[2J_11", "1", "1", ""],
    ["Bo_12", "0", "0", expect.stringMatching(/^Step 2: causes.sh has Windows line ends/)],
    ["Cy_13", "", "", expect.stringMatching(/^Not graded.*damaged/)],
  ]);
  expect(JSON.parse((await each(file, "2", "--format", "json")).stdout)).toMatchObject({
    format: 1,
    exercise: "logs",
    handIns: [
      { passed: 1, total: 1, steps: [{ number: 2, status: "pass" }] },
      { name: "Bo_12", passed: 0 },
      { name: "Cy_13", error: { message: expect.stringContaining("damaged"), fix: expect.any(String) } },
    ],
    skipped: ["marks.xlsx"],
  });
});

test("the exit code covers the steps asked for", async () => {
  const folder = await folderOf({ "ann.zip": zipOf({ "causes.sh": CAUSES }) });
  expect([(await each(folder)).exitCode, (await each(folder, "2")).exitCode]).toEqual([1, 0]);
});

test("hand-ins are graded side by side, and Ctrl+C leaves no sandbox", async () => {
  const slow = Array.from({ length: 40 }, (_, index) => [
    `${index}.zip`,
    zipOf({ "causes.sh": `sleep 15 # ${index}` }),
  ]);
  const running = newLab().spawn(eachIn(await folderOf(Object.fromEntries(slow))));
  await eventually(async () => (await sandboxesOf(running.pid)).length).toBeGreaterThan(1);
  running.kill("SIGINT");
  expect(await running).toMatchObject({ exitCode: 130, stdout: "" });
  expect(await sandboxesOf(running.pid)).toEqual([]);
});
