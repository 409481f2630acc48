import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { provideKey } from "#lab/pods/login.js";
import { fileWith, ROOT, scratchFolder } from "#support/folders.js";
import { podlessClass } from "#support/podless-class.js";
import { expectRefusal } from "#support/refusal.js";
import { newState } from "#support/state.js";

test.for([
  ["up --port http", ["1 to 65535"]],
  ["grade", ["no pod", "lab up"]],
  ["grade 9 --from .", ["no step 9", "1 to 8"]],
  ["garde", ["Did you mean grade"]],
  ["grade --each", ["Add --from"]],
  ["grade --from . --format csv", ["--each"]],
  ["grade --from . --each --format junit", ["text, json or csv"]],
  ["grade --show-hidden", ["handed-in work"]],
  [`class down --reason ${"x".repeat(501)}`, ["up to 500 characters"]],
])("`lab %s` is wrong usage, which is exit 2", async ([words, texts]) => {
  expectRefusal(await newState().run(words.split(" ")), 2, texts);
});

test("an unreachable engine is exit 3", async () => {
  const lab = newState();
  const env = { DOCKER_HOST: `unix://${join(lab.home, "none.sock")}` };
  expectRefusal(await lab.spawn(["up"], { env }), 3, ["none.sock does not answer", "DOCKER_HOST"]);
});

test("a corrupt or missing archive is exit 2", async () => {
  const lab = newState();
  const from = (file) => lab.run(["grade", "--from", file]);
  expectRefusal(await from(join(lab.home, "work.tar.gz")), 2, ["no such file"]);
  for (const content of ["not gzip", gzipSync("not a tar".repeat(200))])
    expectRefusal(await from(fileWith("work.tar.gz", content)), 2, ["archive cannot be read", "tar -czf"]);
});

test("a dry run shows who would be added or changed, and changes nothing", async () => {
  const { publicKey } = provideKey(join(scratchFolder(), "key"));
  const room = await podlessClass(`id,name,key\nann,山田 花子,${publicKey}\n`);
  const before = await room.ok("class", "export", "--no-grade");
  const next = fileWith("next.csv", "Nr;Name\nANN;Ann\ndee;Fourth\n");
  expect(await room.ok("class", "up", next, "--dry-run", "--column", "id=Nr")).toMatch(
    /Would add 1:\n.*\ndee +Fourth\n\nWould change 1:\nann\n {2}name: "山田 花子" → "Ann"\n {2}key: /,
  );
  expect(await room.ok("class", "export", "--no-grade")).toBe(before);
});

test("a dry run needs no engine, and writes nothing", async () => {
  const lab = newState();
  expect(
    await lab.json("class", "up", join(ROOT, "test/fixtures/rosters/spreadsheet.xlsx"), "--dry-run"),
  ).toMatchObject({
    added: [{ id: "20270001" }, { id: "0042" }],
  });
  expect(readdirSync(lab.home)).toEqual([]);
});

test("before anyone has begun there is no similar work, and only two learners can be compared", async () => {
  const room = await podlessClass("id\nann\nbob\n");
  expect(await room.json("class", "similar")).toMatchObject({ exercise: "logs", compared: 0, pairs: [], warnings: [] });
  expect(await room.ok("class", "similar")).toMatch(/No pair is unusually alike.*a lead, not a verdict/s);
  for (const [args, cause] of [
    [["ann"], "two different learners"],
    [["ann", "ann"], "two different learners"],
    [["ann", "eve"], "no learner eve"],
    [["--exercise", "other"], "no exercise other"],
  ])
    expectRefusal(await room.run(["class", "similar", ...args]), 2, [cause]);
});
