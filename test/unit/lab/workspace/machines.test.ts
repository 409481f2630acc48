import { beforeEach, expect, test } from "vitest";
import { say } from "#common/language/message.js";
import { ownAttempt } from "#lab/model/open-attempt.js";
import { App } from "#lab/runtime/app.js";
import { countReset, machineNoticeSince } from "#lab/workspace/machines.js";
import { atEnd } from "#support/at-end.js";
import { newState } from "#support/state.js";

beforeEach(() => void newState());
const at = (seconds) => new Date(Date.UTC(2030, 0, 1, 0, 0, seconds));

function attemptAt(name, seconds) {
  const app = new App(() => at(seconds));
  atEnd(() => app.close());
  return ownAttempt(app, name);
}

test("each learner may reset machines ten times in any minute", () => {
  for (let second = 0; second < 10; second++) countReset(attemptAt("ann", second), ["web1"]);
  expect(() => countReset(attemptAt("ann", 59), ["web2"])).toThrow("10 times a minute");
  countReset(attemptAt("bo", 59), ["web1"]);
  countReset(attemptAt("ann", 61), ["web1"]);
  expect(() => countReset(attemptAt("ann", 61), ["web1"])).toThrow("10 times a minute");
});

test("a clock that is set back locks nobody out", () => {
  for (let count = 0; count < 10; count++) countReset(attemptAt("cy", 3600), ["web1"]);
  expect(() => countReset(attemptAt("cy", 0), ["web1"])).not.toThrow();
});

test("only a shell from before the reset, on that machine, is told of it", () => {
  countReset(attemptAt("di", 10), ["web1"]);
  const attempt = attemptAt("di", 20);
  expect(say(machineNoticeSince(attempt, "web1", at(5)))).toContain("web1 was reset");
  expect(machineNoticeSince(attempt, "web1", at(15))).toBeUndefined();
  expect(machineNoticeSince(attempt, "web2", at(5))).toBeUndefined();
});
