import { execa } from "execa";
import { afterAll, expect, test } from "vitest";
import { BOOTSTRAPPED_BASE, hasImage } from "#lab/engines/docker/base-image.js";
import { CONFINEMENT } from "#lab/engines/docker/confinement.js";
import { ROOT } from "#support/folders.js";
import { DOCKER_HOST, docker, newLab } from "#support/lab.js";
import { freePort } from "#support/ports.js";
import { solveOverSsh } from "#support/solution.js";
import { BIN } from "#support/state.js";

// The name of the container is read once by each process.
const lab = newLab({ bin: BIN });
const hasPlugin = (await execa("docker", ["compose", "version"], { reject: false })).exitCode === 0;
// A person's own Compose pod has the usual name, so the test gives its pod another.
const container = `${lab.prefix}compose`;
lab.env.LAB_COMPOSE_CONTAINER = container;
const env = {
  DOCKER_HOST,
  DOCKER_BUILDKIT: "0",
  COMPOSE_PROJECT_NAME: container,
  LAB_COMPOSE_CONTAINER: container,
  LAB_PORT: String(await freePort()),
  ...((await hasImage(docker, BOOTSTRAPPED_BASE)) && { LAB_BASE_IMAGE: BOOTSTRAPPED_BASE }),
};
const compose = (...args) =>
  execa(hasPlugin ? "docker" : "docker-compose", hasPlugin ? ["compose", ...args] : args, { cwd: ROOT, env });
afterAll(() => compose("down", "--volumes"));

test("a Compose pod is solved, graded, reset and restored with --pod compose", async () => {
  await compose("up", "--detach");
  const { CapAdd, ...bounds } = CONFINEMENT;
  const { HostConfig } = await docker.getContainer(container).inspect();
  expect(HostConfig).toMatchObject(bounds);
  expect(HostConfig.CapAdd.map((name) => name.replace("CAP_", "")).sort()).toEqual(CapAdd.toSorted());

  const score = async () => (await lab.json("grade", "--pod", "compose")).passed;
  expect(await score()).toBe(0);
  expect(await lab.sh("ls lessons; find . -name .gitkeep", "--pod", "compose")).toMatch(/8\.md$/);
  await lab.ok("up", "--pod", "compose");
  await solveOverSsh(lab, { pod: "compose", steps: 2 });
  expect(await score()).toBe(2);
  await lab.ok("reset", "--pod", "compose", "--yes");
  expect(await score()).toBe(0);
  await lab.ok("restore", "--pod", "compose", "--yes");
  expect(await score()).toBe(2);
});
