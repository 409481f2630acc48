import { expect, test } from "vitest";
import { superseded } from "#lab/engines/docker/old-images.js";

const [PLAIN, OLD, OTHER] = ["a", "b", "c"].map((digit) => digit.repeat(12));
const supersededOf = (...images) =>
  superseded(images.map((RepoTags) => ({ RepoTags })) as Parameters<typeof superseded>[0], [
    PLAIN,
    `machine-${PLAIN}`,
  ]).map(({ RepoTags }) => RepoTags);

test("an image is needed if it is this version's plain one, or an exercise has claimed it under this version", () => {
  const lapsed = [`lab-pod:${OLD}`, `lab-pod:${OLD}-for-logs.0`];
  const claimed = [`lab-pod:${OTHER}`, `lab-pod:${OLD}-for-web.0`, `lab-pod:${PLAIN}-for-web.0`];
  expect(supersededOf([`lab-pod:${PLAIN}`], lapsed, claimed)).toEqual([lapsed]);
});

test("old images stay as a cache until this version has one of their kind", () => {
  const [pod, machine] = [[`lab-pod:${OLD}`], [`lab-pod:machine-${OLD}`]];
  expect(supersededOf(pod, machine)).toEqual([]);
  expect(supersededOf(pod, machine, [`lab-pod:${PLAIN}`])).toEqual([pod]);
  expect(supersededOf(pod, machine, [`lab-pod:machine-${PLAIN}`])).toEqual([machine]);
});

test("only images that have none but lab's own names are taken", () => {
  const podmans = [[`localhost/lab-pod:${OLD}`], [`docker.io/library/lab-pod:${OLD}`]];
  const others = [
    "lab-base:trixie",
    "lab-pod:latest",
    `my-lab-pod:${OLD}`,
    `registry.test/lab-pod:${OLD}`,
    "<none>:<none>",
  ];
  const images = [null, [], [`lab-pod:${OLD}`, "mine:1"], ...others.map((name) => [name])];
  expect(supersededOf([`lab-pod:${PLAIN}`], ...images, ...podmans)).toEqual(podmans);
});
