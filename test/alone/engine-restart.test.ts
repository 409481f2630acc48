import { expect, test } from "vitest";
import { EMBEDDED_HOST } from "../../dist/lab/engines/docker/embedded.js";
import { newClass, SHELL_EXERCISE, SOLVE_STEP_ONE } from "../support/class.js";
import { DOCKER_HOST, docker, eventually } from "../support/lab.js";

const room = await newClass();

test("a class comes back from an engine restart with every result and workspace", async ({ skip }) => {
  // A restart would stop a person's own containers. CI has none, so there the test must run.
  if (
    !process.env.LAB_TEST_ALL_ENGINES &&
    (DOCKER_HOST !== EMBEDDED_HOST || (await docker.listContainers()).length > 0)
  ) {
    console.warn("The engine-restart test is skipped: it needs the embedded engine, with no container running.");
    skip();
  }
  expect(DOCKER_HOST).toBe(EMBEDDED_HOST);
  await eventually(async () => (await docker.listContainers()).flatMap(({ Names }) => Names)).toEqual([]);
  await room.enrol("id\nann\n", "--exercise", SHELL_EXERCISE);
  await room.serve();
  await room.handOut();
  expect((await room.as("ann", `${SOLVE_STEP_ONE}; lab grade 1; echo ungraded > late.txt`)).exitCode).toBe(0);
  await room.ok("engine", "stop");
  await eventually(() => room.output).toContain("The engine answers again");
  expect(await room.row("ann")).toMatchObject({ pod: "stopped", points: 1 });
  expect(await room.as("ann", "cat logs/late.txt; lab grade 1")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("ungraded"),
  });
});
