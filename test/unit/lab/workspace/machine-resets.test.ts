import { beforeEach, expect, test } from "vitest";
import { say } from "#common/language/message.js";
import { Pod } from "#lab/pods/pod.js";
import { countReset, machineNoticeSince } from "#lab/workspace/machine-resets.js";
import { newState } from "#support/state.js";

beforeEach(() => void newState());
const at = (seconds) => new Date(Date.UTC(2030, 0, 1, 0, 0, seconds));
const podAt = (name, seconds) => new Pod(name, () => at(seconds));

test("each learner may reset machines ten times in any minute", () => {
  for (let second = 0; second < 10; second++) countReset(podAt("ann", second), ["web1"]);
  expect(() => countReset(podAt("ann", 59), ["web2"])).toThrow("10 times a minute");
  countReset(podAt("bo", 59), ["web1"]);
  countReset(podAt("ann", 61), ["web1"]);
  expect(() => countReset(podAt("ann", 61), ["web1"])).toThrow("10 times a minute");
});

test("a clock that is set back locks nobody out", () => {
  for (let count = 0; count < 10; count++) countReset(podAt("cy", 3600), ["web1"]);
  expect(() => countReset(podAt("cy", 0), ["web1"])).not.toThrow();
});

test("only a shell from before the reset, on that machine, is told of it", () => {
  countReset(podAt("di", 10), ["web1"]);
  const pod = podAt("di", 20);
  expect(say(machineNoticeSince(pod, "web1", at(5)))).toContain("web1 was reset");
  expect(machineNoticeSince(pod, "web1", at(15))).toBeUndefined();
  expect(machineNoticeSince(pod, "web2", at(5))).toBeUndefined();
});
