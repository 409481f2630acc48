import { expect, test } from "vitest";
import { findDocker } from "#lab/engines/docker/discovery.js";
import { createNetwork } from "#lab/engines/docker/machine-network.js";
import { newLab } from "#support/lab.js";

test("there are networks for a class of 100", async () => {
  const [{ prefix }, endpoint] = [newLab(), await findDocker()];
  const made = [];
  for (let index = 0; index < 100; index++) made.push(await createNetwork(endpoint, `${prefix}learner${index}`));
  expect(new Set(made.map(({ owner }) => owner)).size).toBe(100);
});
