import fc from "fast-check";
import { expect, test } from "vitest";
import { authored, say } from "#common/language/message.js";
import { lessonProblems } from "#grader/exercise/lesson-problems.js";
import { languageFor } from "#grader/exercise/messages.js";
import { loadExercise } from "#grader/index.js";
import { fillPlaceholders } from "#grader/kinds/placeholders.js";
import { exerciseWith } from "#support/exercises.js";

const checks = [
  { kind: "command", title: "It greets", runs: [{ run: "true", also: [{ advice: "Greet <<name>>.\n" }] }] },
  { kind: "module", name: "m", path: "m.py", calls: [{ when: "it is new", advice: "Greet <<name>>." }] },
  {
    kind: "plugin",
    type: "filter",
    name: "f",
    path: "f.py",
    tolerates: { ValueError: "Prefer Ansible's own." },
    calls: [{ expr: "1", returns: 1 }],
  },
];
const withFiles = (files) => loadExercise(exerciseWith({ steps: [{ work: ["a"], checks }] }, files));
const withMessages = (messages, files = {}) => withFiles({ "messages/ja.yaml": JSON.stringify(messages), ...files });
const inJapanese = (exercise, text) => say(authored(text), languageFor(exercise, "ja"));
const lacking = (exercise) => lessonProblems(exercise).filter((problem) => problem.startsWith("messages/"));

test("a file of messages must have each title, advice, situation and note, and is told of each once", () => {
  expect(lacking(withFiles({}))).toEqual([]);
  expect(lacking(withFiles({ "messages/ko.yaml": "" }))).toEqual(
    ["It greets", "Greet <<name>>.", "it is new", "Prefer Ansible's own."].map(
      (text) => `messages/ko.yaml lacks "${text}"`,
    ),
  );
  const some = { "It greets": "一", "Greet <<name>>.\n": "二", "it is new": "三" };
  expect(lacking(withMessages(some))).toEqual([`messages/ja.yaml lacks "Prefer Ansible's own."`]);
  expect(lacking(withMessages({ ...some, "Prefer Ansible's own.": "四" }))).toEqual([]);
});

test("a text without a message stays as it is, and a step's title is its lesson's heading", () => {
  const exercise = withMessages({ "Greet <<name>>.": "<<name>> に挨拶。" }, { "lessons/ja/1.md": "# 一歩目\n" });
  for (const text of ["Greet ann", "Do Greet ann.", "Greet ann. Now"]) expect(inJapanese(exercise, text)).toBe(text);
  expect(inJapanese(exercise, " Greet $& {x}.\n")).toBe("$& {x} に挨拶。");
  expect(inJapanese(exercise, "Step 1")).toBe("一歩目");
  expect(say(authored("Greet ann."), languageFor(exercise, "en"))).toBe("Greet ann.");
});

test("an exact message comes before one with placeholders", () => {
  expect(inJapanese(withMessages({ "Greet <<name>>.": "一", "Greet all.": "二" }), "Greet all.")).toBe("二");
});

test("a translation gets what the seed put in each placeholder, in whatever order it has them", () => {
  const placeholder = fc.constantFrom("<<a>>", "<<A>>", "<<b>>", "<<1..999>>", "<<port:10..99>>");
  const words = fc.constantFrom(" and ", ", not ", "/", " (", ": ");
  const parts = fc.array(fc.tuple(words, placeholder), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(parts, fc.constantFrom("", "."), fc.string(), (pairs, end, seed) => {
      const english = `Use${pairs.flat().join("")}${end}`;
      const japanese = `${pairs.map(([, each]) => each).reverse()} を使います。`;
      const [asked, wanted] = fillPlaceholders([english, japanese], seed);
      expect(inJapanese(withMessages({ [english]: japanese }), asked)).toBe(wanted);
    }),
    { seed: 1, numRuns: 50 },
  );
});
