import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { freePort, newLab } from "./support/lab.js";

const lab = newLab();

async function expectRefusal(args, exitCode, texts, options = {}) {
  const result = await lab.run(args, options);
  expect(result.exitCode, result.stderr).toBe(exitCode);
  for (const text of texts) expect(result.stderr).toContain(text);
  expect(result.stderr).not.toMatch(/\n\s+at /);
  expect(result.stdout).toBe("");
}

test("wrong usage is exit 2", async () => {
  await expectRefusal(["up", "nosuch"], 2, ["no exercise", "ansplug"]);
  await expectRefusal(["up", "--port", "http"], 2, ["1 to 65535"]);
  await expectRefusal(["grade"], 2, ["no pod", "lab up"]);
  await expectRefusal(["grade", "9", "--from", "."], 2, ["no step 9", "1 to 8"]);
  await expectRefusal(["garde"], 2, ["Did you mean grade"]);
});

test("an unreachable engine is exit 3", async () => {
  const env = { DOCKER_HOST: `unix://${join(lab.home, "none.sock")}` };
  await expectRefusal(["up"], 3, ["none.sock does not answer", "DOCKER_HOST"], { env });
});

test("a corrupt or missing archive is exit 2", async () => {
  const file = join(lab.home, "work.tar.gz");
  await expectRefusal(["grade", "--from", file], 2, ["no such file"]);
  for (const content of ["not gzip", gzipSync("not a tar".repeat(200))]) {
    writeFileSync(file, content);
    await expectRefusal(["grade", "--from", file], 2, ["archive cannot be read", "tar -czf"]);
  }
});

test("a busy port is exit 2, and another port fixes it", async () => {
  const port = await freePort();
  const squatter = createServer().listen(port, "127.0.0.1");
  await expectRefusal(["up", "--port", String(port)], 2, [`Port ${port}`, "--port"]).finally(() => squatter.close());
  await lab.up();
  expect((await lab.ssh("ls ansplug")).stdout).toContain("filter_plugins");
  await expectRefusal(["restore", "7", "--yes"], 2, ["no snapshot 7", "lab snapshots"]);
});
