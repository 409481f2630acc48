import fc from "fast-check";
import { expect, test } from "vitest";
import { buildCase, casesOf } from "#grader/exercise/cases.js";
import { lessonProblems } from "#grader/exercise/lesson-problems.js";
import { drawn, formatReport, grade, loadExercise, REPORT_FORMATS, verdictCache } from "#grader/index.js";
import { withAnswers } from "#grader/kinds/question/answers-file.js";
import { choiceNamed, labelsOf, plain } from "#grader/kinds/question/matching.js";
import { answersFrom, rightAnswers, talliesOf } from "#grader/kinds/question/tally.js";

import { exerciseWith } from "#support/exercises.js";

const PORT = { kind: "question", ask: "Which port?", answers: [8080, "http-alt"], attempts: 2, advice: "Try ss." };
const SIGNAL = { kind: "question", ask: "Which signal?", choices: ["Hang up", "Kill"], answers: ["kill"] };
const asking = (checks, keys = {}, files = {}) => loadExercise(exerciseWith({ steps: [{ checks }], ...keys }, files));
const openSandbox = () => Promise.reject(new Error("a question needs no sandbox"));
const graded = (exercise, workspace, more = {}) => grade({ exercise, workspace, openSandbox, sandboxes: 1, ...more });
const answered = (exercise, ...texts) => withAnswers(exercise.scaffold, answersFrom(exercise.steps[0], texts));
const stepAfter = async (exercise, ...texts) => (await graded(exercise, answered(exercise, ...texts))).steps[0];

test("case, spaces and width make no difference", () => {
  const wide = (text) => text.replace(/[!-~]/g, (each) => String.fromCharCode(each.charCodeAt(0) + 0xfee0));
  fc.assert(
    fc.property(fc.string(), fc.constantFrom(" ", "\t", "\u3000", "\u200b"), (text, gap) => {
      expect(plain([...wide(text.toUpperCase())].join(gap))).toBe(plain(text.toLowerCase()));
    }),
    { seed: 1 },
  );
  expect(plain("ﾎﾟｰﾄ Straße")).toBe(plain("ポートSTRASSE"));
  expect(plain("80.80")).not.toBe(plain("8080"));
});

test("a choice is named by its letter, number, text or translation, unless that could be another choice", () => {
  const named = ["B", "b)", "２", " kill ", "終了"].map((text) =>
    choiceNamed(text, SIGNAL.choices, [["切断", "終了"]]),
  );
  expect(named).toEqual(Array(5).fill("Kill"));
  expect(["c", "3", "0", "kil"].map((text) => choiceNamed(text, SIGNAL.choices))).toEqual(Array(4).fill(undefined));
  expect(["1", "2", "a"].map((text) => choiceNamed(text, ["2", "3"]))).toEqual([undefined, "2", "2"]);
  expect(["a", "1"].map((text) => choiceNamed(text, ["r", "w"]))).toEqual([undefined, "r"]);
  expect([SIGNAL.choices, ["r", "w"], ["r", "4"]].map(labelsOf)).toEqual([["a", "b"], ["1", "2"], []]);
});

test("a question is right exactly if a right answer is among its first different ones", () => {
  const texts = fc.array(fc.constantFrom("yes", " YES", "no", "N O", "maybe", "never", "", " "), { maxLength: 12 });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 4 }), (typed, attempts) => {
      const step = { id: "1", checks: [{ kind: "question", ask: "?", answers: ["Yes"], attempts }] };
      const different = [...new Set(typed.map((text) => text.replaceAll(" ", "").toLowerCase()))].filter(Boolean);
      const counted = different.slice(0, attempts);
      const used = counted.indexOf("yes") + 1 || counted.length;
      const answers = answersFrom(step, typed);
      expect(answers).toHaveLength(used);
      expect(talliesOf(step, { answers, given: [] })[0]).toMatchObject({
        state: counted.includes("yes") ? "right" : used === attempts ? "spent" : "open",
        left: attempts - used,
      });
    }),
    { seed: 2, numRuns: 500 },
  );
});

test("a step is begun by its first answer, and then says what is wrong or missing", async () => {
  const exercise = asking([PORT, SIGNAL]);
  const told = async (...texts) => (await stepAfter(exercise, ...texts)).checks.flatMap(({ message }) => message ?? []);
  expect(await stepAfter(exercise)).toMatchObject({ status: "todo", points: 0 });
  expect(await told("80")).toEqual(['"80" is not right. 1 attempt is left. Try ss.']);
  expect(await told("80", "81", "b")).toEqual(['"81" is not right. No attempts are left. Try ss.']);
  expect((await told("HTTP-alt"))[0]).toContain("`lab answer 1 --question 2 TEXT`");
  expect(await stepAfter(exercise, "80", "8080", "z", "a", "b")).toMatchObject({ status: "pass", points: 1 });
});

test("no report holds a right answer", async () => {
  const exercise = asking([{ ...PORT, hidden: true }]);
  const report = await graded(exercise, answered(exercise, "80", "81"), { showHidden: true });
  for (const format of REPORT_FORMATS)
    expect(await formatReport(report, format, { columns: 80, colour: false }, 1)).not.toMatch(/8080|http-alt/);
  expect((await stepAfter(exercise, "80")).checks[0].message).toBe("A hidden check fails. 1 attempt is left. Try ss.");
});

test("a corrected exercise judges the same answers anew", async () => {
  const work = answered(asking([PORT]), "80", "81");
  const statusUnder = async (change) => (await graded(asking([{ ...PORT, ...change }]), work)).steps[0].status;
  expect(await statusUnder({})).toBe("fail");
  expect(await statusUnder({ answers: [81] })).toBe("pass");
  expect(await statusUnder({ answers: [81], attempts: 1 })).toBe("fail");
});

test("a cached verdict does not outlast an answer, and a given step needs none", async () => {
  const [exercise, store] = [asking([PORT]), new Map()];
  const statusOf = async (work) => (await graded(exercise, work, { cache: verdictCache(store, work) })).steps[0].status;
  expect(await statusOf(answered(exercise, "80"))).toBe("fail");
  expect(await statusOf(answered(exercise, "80", "8080"))).toBe("pass");
  expect(await statusOf(withAnswers(exercise.scaffold, [], ["1"]))).toBe("pass");
});

test("a parameter is an answer, quoted or not", async () => {
  const checks = [
    { kind: "question", ask: "Which?", answers: ["<<= port >>"] },
    { kind: "question", ask: "Is it <<= port >>?", answers: ["<<= port >>"], choices: [80, "<<= port >>"] },
  ];
  const exercise = drawn(asking(checks, { parameters: { port: "<<8000..8999>>" } }), "ada");
  const port = String(exercise.draw.values.port);
  expect((await stepAfter(exercise, port, port)).status).toBe("pass");
});

test.each([
  [[{ ...SIGNAL, answers: ["Stop"] }], /as it stands in `choices`/],
  [[{ ...PORT, answers: [" "] }], /not empty/],
  [[{ ...PORT, answers: ["<<1..9>>"] }], /Use a parameter/],
  [[PORT, PORT], /its own `ask` and `id`/],
])("an author's mistake is refused: %#", (checks, message) => {
  expect(() => asking(checks)).toThrow(expect.objectContaining({ fix: expect.stringMatching(message) }));
});

test("verify hears of choices that cannot be told apart, and of untranslated ones", async () => {
  const files = { "messages/ja.yaml": "Which?: どれ?\n-r: -r\n" };
  const exercise = asking([{ kind: "question", ask: "Which?", choices: ["-r", "-R", 7], answers: [7] }], {}, files);
  const flaws = [];
  await graded(exercise, answered(exercise, "7"), { onFlaw: (_, flaw) => flaws.push(flaw) });
  expect(flaws).toEqual([expect.stringContaining("are the same answer")]);
  expect(lessonProblems(exercise).filter((each) => each.startsWith("messages"))).toEqual([
    'messages/ja.yaml lacks "-R"',
  ]);
});

test("a case has the right answers unless it gives its own", async () => {
  const files = {
    "cases/a.yaml": "why: a",
    "cases/b.yaml": "why: b\nanswers: { 1: [80, 81, 8080] }",
    "cases/c.yaml": "why: c\nanswers: { 1: [] }",
  };
  const exercise = asking([PORT], {}, files);
  const solved = withAnswers(exercise.scaffold, rightAnswers(exercise.steps[0]));
  const statusOf = async (each) =>
    (await graded(exercise, await buildCase(exercise, solved, each, openSandbox))).steps[0].status;
  expect(await Promise.all(casesOf(exercise).map(statusOf))).toEqual(["pass", "fail", "todo"]);
  expect(() => casesOf(asking([PORT], {}, { "cases/a.yaml": "why: a\nanswers: { 2: [x] }" }))).toThrow(
    "has no question",
  );
});
