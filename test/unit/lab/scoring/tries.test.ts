import { expect, test } from "vitest";
import type { Cause, Submission } from "#lab/scoring/records.js";
import { attemptsAt, spreadOf } from "#lab/scoring/tries.js";

/** Each word is the work, a colon and the verdict, and then the cause if it is not the learner's grade. */
function history(words: string): Submission[] {
  return words.split(" ").map((word, id) => {
    const [digest = "", verdict, cause = "grade"] = word.split(":");
    const status = verdict === "given" ? "pass" : (verdict as "pass" | "fail" | "todo");
    const verdicts = verdict === "other" ? [] : [{ id: "1", status, given: verdict === "given" }];
    return { id, version: "v", snapshot: null, digest, takenAt: "", gradedAt: "", cause: cause as Cause, verdicts };
  });
}

test.each([
  ["a:pass", 1],
  ["a:fail b:fail:hint c:pass:watch d:fail e:pass", 3],
  ["a:fail a:fail b:fail a:fail c:pass", 3],
  ["a:todo b:other c:given d:pass", 1],
  ["a:fail:class b:fail:deadline c:fail:export d:fail:regrade e:pass", 1],
  ["a:fail b:pass:deadline", undefined],
  ["a:fail b:given", undefined],
])("%s took %s attempts", (words, attempts) => {
  expect(attemptsAt("1", history(words))).toBe(attempts);
});

test("the spread has the median of an odd or an even number of learners", () => {
  expect(spreadOf([10, 1, 2])).toEqual({ learners: 3, fewest: 1, median: 2, most: 10 });
  expect(spreadOf([10, 1, 2, 3])?.median).toBe(2.5);
  expect(spreadOf([])).toBeUndefined();
});
