import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { SILENT } from "#common/progress.js";
import { fileEntry } from "#common/workspace/workspace.js";
import { buildImage } from "#lab/engines/docker/image.js";
import { scratchFolder } from "#support/folders.js";
import { DOCKER_HOST, docker } from "#support/lab.js";
import { POD_IMAGE } from "./support/images.js";
import { trialBuild } from "./support/trial-build.js";

const folder = scratchFolder();
const CHOICE = { name: "docker" };
const basic = (login) => Buffer.from(login).toString("base64");
afterEach(() => vi.unstubAllEnvs());

/** The logins that a registry on this machine is shown during a build from it. */
async function loginsShown(configFor) {
  const shown = new Set();
  const registry = createServer(({ headers }, response) => {
    if (headers.authorization) shown.add(headers.authorization);
    response.writeHead(headers.authorization ? 404 : 401, { "www-authenticate": 'Basic realm="test"' }).end();
  });
  await once(registry.listen(0, "127.0.0.1"), "listening");
  const address = `127.0.0.1:${registry.address().port}`;
  writeFileSync(join(folder, "config.json"), JSON.stringify(configFor(address)));
  vi.stubEnv("DOCKER_CONFIG", folder);
  await expect(trialBuild(CHOICE, `${address}/debian:13`, "true")).rejects.toMatchObject({
    fix: expect.stringContaining("docker login"),
  });
  registry.close();
  return [...shown];
}

test("the base is pulled with what `docker login` stored for its registry, and nothing else", async () => {
  const other = { "other.test": { auth: basic("bob:no") } };
  expect(await loginsShown((address) => ({ auths: { ...other, [address]: { auth: basic("ann:a:b") } } }))).toEqual([
    `Basic ${basic("ann:a:b")}`,
  ]);
  expect(await loginsShown(() => ({ auths: other }))).toEqual([]);
});

test("or with what a credential helper holds", async () => {
  const helper = '#!/bin/sh\necho "{\\"Username\\": \\"ann\\", \\"Secret\\": \\"for $(cut -d: -f1)\\"}"\n';
  writeFileSync(join(folder, "docker-credential-test"), helper, { mode: 0o755 });
  vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
  expect(await loginsShown(() => ({ credsStore: "test" }))).toEqual([`Basic ${basic("ann:for 127.0.0.1")}`]);
});

test("of two builds of one image at once, both get the image that keeps the name", async () => {
  const context = new Map([["Dockerfile", fileEntry("ARG BASE_IMAGE\nFROM $BASE_IMAGE\nARG OWN\nRUN sleep 1")]]);
  const recipe = { tag: `test-${randomUUID()}`, context, dockerfile: "Dockerfile", args: { OWN: randomUUID() } };
  const endpoint = { docker, host: DOCKER_HOST, podman: false };
  onTestFinished(() => docker.getImage(`lab-pod:${recipe.tag}`).remove());
  const slower = { ...recipe, context: new Map([["Dockerfile", fileEntry(`${context.get("Dockerfile").data} 6`)]]) };
  const [first, second] = await Promise.all([recipe, slower].map((each) => buildImage(endpoint, each, SILENT)));
  expect(second).toEqual(first);
  expect((await docker.getImage(first.reference).inspect()).RepoTags).toEqual([first.reference]);
});

test("a copy of the base for another platform is not built on", async () => {
  const base = "127.0.0.1:1/lab-test-platform:1";
  await docker.getImage(POD_IMAGE).tag({ repo: "127.0.0.1:1/lab-test-platform", tag: "1" });
  try {
    expect(await trialBuild(CHOICE, base, "echo built here")).toContain("built here");
    vi.stubEnv("DOCKER_DEFAULT_PLATFORM", "linux/s390x");
    await expect(trialBuild(CHOICE, base, "true")).rejects.toThrow("127.0.0.1:1");
  } finally {
    await docker.getImage(base).remove();
  }
});
