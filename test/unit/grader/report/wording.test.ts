import fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { languageNamed } from "#common/language/catalogues.js";
import { authored, list, say, sentences, t } from "#common/language/message.js";
import { hiddenLine, openLines } from "#grader/check-lines.js";
import { stating } from "#grader/kinds/check.js";
import { textFault } from "#grader/kinds/expectation.js";
import { detailsOf } from "#grader/report/details.js";
import { formatReport, REPORT_FORMATS } from "#grader/report/formats.js";
import { wrapped } from "#grader/report/text.js";
import { causeOf, checkIn } from "#grader/report/wording.js";

const japanese = { ...languageNamed("ja"), authored: (text) => ({ "Look again.": "見直しましょう。" })[text] ?? text };
const check = { kind: "script", advice: "Look again." };
const results = (finding) => [{ title: t("{file} is right", { file: "a" }), reached: true, finding }];
const lineFor = (finding, of = check) => JSON.parse(JSON.stringify(openLines(of, results(finding))[0]));
const empty = stating("a", t("is empty"));

describe("a stored line", () => {
  test("has the check's advice once, in each language", () => {
    for (const message of [empty, sentences("Before.", sentences(empty, authored("Look again.")))]) {
      const line = lineFor({ message });
      expect(line.message).toMatch(/a is empty\. Look again\.$/);
      expect(checkIn(line, japanese).message).toMatch(/a は空です。見直しましょう。$/);
    }
  });

  test("is bounded, and reads in English as it was stored", () => {
    const long = "\x1b".repeat(100_000);
    const line = lineFor({
      message: t("{name} cannot be called: {reason}", { name: "f", reason: long }),
      input: authored(long),
      expected: list(Array(50_000).fill("name")),
      actual: long,
      output: "line\n".repeat(100),
    });
    const { wording, ...english } = line;
    expect(JSON.stringify(wording).length).toBeLessThan(JSON.stringify(english).length);
    expect(JSON.stringify(wording)).not.toContain("\\u001b");
    expect(checkIn(line)).toEqual(english);
    expect(checkIn(line, japanese).output).toContain("（60 行省略）");
  });

  test("of a hidden check holds nothing of the finding but what is harmless", () => {
    const secret = authored("secret");
    const finding = { message: secret, input: secret, expected: secret, actual: secret, output: "secret" };
    const line = hiddenLine(check, results({ ...finding, file: "secret", harmless: empty }), ["a"]);
    expect(JSON.stringify(line)).not.toContain("secret");
    expect(checkIn(line, japanese).message).toBe("非公開のチェックに失敗しました。a は空です。見直しましょう。");
  });
});

test("a long pattern is cut with the words around it", () => {
  const { problem } = textFault({ json: { $each: "x".repeat(200) } }, "[1]");
  expect(say(problem)).toBe(`has [1] where a list of only "${"x".repeat(104)}… is expected`);
});

test("failures have one cause if only their values differ", () => {
  const cause = (message) => causeOf(lineFor({ message }, { kind: "script" }));
  const failing = (test) => cause(t("The test {test} fails.", { test }));
  expect(cause(stating("b", t("is empty")))).toBe(cause(empty));
  expect(cause(stating("a", t("is missing")))).not.toBe(cause(empty));
  expect(cause(authored('Got "x" on line 3'))).toBe(cause(authored('Got "y" on line 14')));
  expect(cause(authored("Too slow"))).not.toBe(cause(authored("Too large")));
  expect(failing('"case 1"')).not.toBe(failing('"case 2"'));
  expect(causeOf({ message: 'Line 3 of /tmp/a has "x"' })).toBe(causeOf({ message: 'Line 14 of /tmp/b has "y"' }));
});

describe("a report in Japanese", () => {
  const failure = lineFor({ message: empty, file: "a", expected: t("a file"), actual: "x" });
  const step = {
    number: 1,
    title: "一",
    status: "fail",
    points: 0,
    possible: 1,
    notes: ["Look again."],
    checks: [failure],
  };
  const steps = [
    { ...step, noteWording: [authored("Look again.")] },
    { ...step, number: 2, title: "二つ目", blockedBy: 1, notes: [] },
  ];
  const report = { format: 1, exercise: "demo", passed: 0, total: 2, points: 0, possible: 2, steps };
  const format = (name) => formatReport(report, name, { columns: 60, colour: false, language: japanese }, 2);

  test.for(REPORT_FORMATS)("as %s has no English, and no wording", async (name) => {
    const text = await format(name);
    expect(text).toContain("a は空です。見直しましょう。");
    expect(text).not.toMatch(/wording|Look again|is empty|a file|Note:/i);
  });

  test("has its columns in line", async () => {
    expect(await format("text")).toMatch(
      / 1 {2}一 {6}a\n.* 2 {2}二つ目 {2}ステップ.*ファイル {2}a\n {4}期待値 {4}ファイル/s,
    );
    expect(detailsOf(failure, japanese)[0]).toEqual({ label: "file", name: "ファイル", text: "a" });
  });
});

test("Japanese fits the screen and loses nothing, and no line starts with a closing mark", () => {
  const word = fc.oneof(
    fc.constantFrom("確認してください", "「値」", " site.yml ", "ファイル"),
    fc.nat(70).map((length) => "x".repeat(length + 1)),
  );
  const clauses = fc.array(fc.tuple(word, fc.constantFrom("", "、", "。")), { maxLength: 20 });
  fc.assert(
    fc.property(clauses, fc.integer({ min: 22, max: 60 }), (parts, columns) => {
      const text = `次に${parts.flat().join("")}`;
      const lines = wrapped(text, columns, "  ").split("\n");
      expect(lines.filter((line) => stringWidth(line) > columns || /^ *[。、]/.test(line))).toEqual([]);
      expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
    }),
    { seed: 1, numRuns: 200 },
  );
});
