import fc from "fast-check";
import { expect, test } from "vitest";
import { say } from "#common/language/message.js";
import { printable } from "#common/text.js";
import { adHocAnswers, lastRecap } from "#grader/kinds/ansible/logs.js";
import { matchData } from "#grader/kinds/data.js";
import { textFault } from "#grader/kinds/expectation.js";
import { fillPlaceholders } from "#grader/kinds/placeholders.js";

const SEEDED = { seed: 1, numRuns: 200 };
const word = fc.stringMatching(/^[a-z][a-z0-9]{0,7}$/);
const rows = fc.array(
  fc.array(word, { minLength: 2, maxLength: 3 }).map((cells) => cells.join(" ")),
  { minLength: 1, maxLength: 5 },
);
/** The ways in which a right text may be saved. */
const saved = fc
  .tuple(fc.constantFrom("\n", "\r\n", "  \n"), fc.boolean(), fc.nat(3), fc.constantFrom("", "\uFEFF"))
  .map(
    ([end, colour, blanks, mark]) =>
      (lines) =>
        mark + lines.map((line) => (colour ? `\x1b[0;32m${line}\x1b[0m` : line)).join(end) + end.repeat(blanks),
  );

test("line ends, colours and trailing space never matter, and any other change does", () => {
  fc.assert(
    fc.property(rows, saved, fc.nat(), (lines, save, at) => {
      expect(textFault({ lines }, save(lines))).toBeUndefined();
      expect(textFault({ lines }, save(lines.with(at % lines.length, "#")))).toBeDefined();
    }),
    SEEDED,
  );
});

test.for([
  ["b 2\na 1", "wrong order"],
  ["a  1\n b 2", "wrong spacing"],
  ["a 1\\nb 2", "two characters \\n"],
  ["a 1b 2", "on one line"],
  ["a 1", '"b 2" is missing'],
  ["a 1\nb 2\nb 2", '"b 2" does not belong'],
  ["a 1\nb 3", '"3" in the PORT column'],
])("the table %j is explained", ([text, problem]) => {
  expect(say(textFault({ lines: ["a 1", "b 2"], columns: ["HOST", "PORT"] }, text).problem)).toContain(problem);
});

test("only the last recap of a log counts", () => {
  const recap = (host, changed) => [
    "PLAY RECAP ****",
    `${host}      : ok=1    changed=${changed}    unreachable=0    failed=0   `,
  ];
  fc.assert(
    fc.property(rows, word, fc.nat(99), saved, (noise, host, changed, save) => {
      const log = save([...recap("other", 5), ...noise, "fatal: [x]: FAILED! => {}", ...recap(host, changed)]);
      expect(lastRecap(log)).toMatchObject([{ host, counts: { changed, failed: 0 } }]);
      expect(lastRecap(save(noise))).toBeUndefined();
    }),
    SEEDED,
  );
});

test("a host's last ad-hoc answer counts, on one line or several", () => {
  fc.assert(
    fc.property(word, saved, (host, save) => {
      const log = save([
        `${host} | UNREACHABLE!: no`,
        "[WARNING]: x",
        `${host} | SUCCESS => {`,
        '  "ping": "pong"',
        "}",
      ]);
      expect(adHocAnswers(log).get(host)).toMatchObject({ status: "SUCCESS", text: expect.stringContaining("pong") });
    }),
    SEEDED,
  );
});

test("a pattern allows more keys, and nothing else", () => {
  expect(matchData({ a: { b: [1] } }, { a: { b: [1], c: 2 } })).toBeUndefined();
  expect(matchData({ a: { b: [1] } }, { a: { b: ["1"] } })).toEqual({ path: "a.b", expected: "[1]", actual: '["1"]' });
  expect(matchData({ a: null }, {})).toEqual({ path: "a", expected: "null", actual: undefined });
});

test.for([
  [{ $exactly: { a: 1 } }, { a: 1 }, { a: 1, b: 2 }],
  [{ a: { $present: false } }, {}, { a: null }],
  [{ $matches: "^a" }, "ab", "ba"],
  [{ $oneOf: [1, "1"] }, "1", 2],
  [{ $not: { a: 1 } }, { a: 2 }, { a: 1 }],
  [{ $includes: [1, 1] }, [1, 2, 1], [1, 2]],
  [{ $inOrder: [1, 2] }, [1, 3, 2], [2, 1]],
  [{ $each: { a: 1 }, $length: 1 }, [{ a: 1 }], []],
])("the pattern %j tells right from wrong", ([pattern, right, wrong]) => {
  expect(matchData(pattern, right)).toBeUndefined();
  expect(matchData(pattern, wrong)).toBeDefined();
});

test("placeholders depend on the seed alone, and stay in range", () => {
  fc.assert(
    fc.property(fc.string(), (seed) => {
      const [lower, upper, number, text] = fillPlaceholders(["<<a>>", "<<A>>", "<<10..19>>", "x<<10..19>>"], seed);
      expect(lower).toMatch(/^[a-z]{6}$/);
      expect(upper).toBe(lower.toUpperCase());
      expect(text).toMatch(/^x1\d$/);
      expect(text).toBe(`x${number}`);
      expect(fillPlaceholders("<<a>>", seed)).toBe(lower);
    }),
    SEEDED,
  );
});

test("printable text holds no control character but line ends and tabs", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary-ascii" }), (text) => !/[^\P{Cc}\n\t]/u.test(printable(`${text}\x9b`))),
    SEEDED,
  );
});
