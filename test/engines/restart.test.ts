import { expect, test } from "vitest";
import { EMBEDDED_HOST } from "#lab/engines/docker/embedded.js";
import { servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { DOCKER_HOST, docker } from "#support/lab.js";

test("a class comes back from an engine restart with every result and workspace", async () => {
  // A restart would stop a person's own containers.
  expect(DOCKER_HOST, "this test needs the embedded engine").toBe(EMBEDDED_HOST);
  await eventually(async () => (await docker.listContainers()).flatMap(({ Names }) => Names)).toEqual([]);
  const room = await servedClass("id\nann\n", "--exercise", logsExercise({ runs: true }));
  expect((await room.as("ann", `${SOLVE_STEP_ONE}; lab grade 1; echo ungraded > late.txt`)).exitCode).toBe(0);
  await room.ok("engine", "stop");
  await eventually(() => room.output).toContain("The pods: this works again");
  expect(await room.row("ann")).toMatchObject({ pod: "stopped", points: 1 });
  expect(await room.as("ann", "cat logs/late.txt; lab grade 1")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("ungraded"),
  });
});
