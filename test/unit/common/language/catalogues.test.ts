import { IntlMessageFormat } from "intl-messageformat";
import { describe, expect, test } from "vitest";
import { TRANSLATED } from "#common/language/catalogues.js";
import { authored, list, say, sentences, t } from "#common/language/message.js";
import { BOARD } from "#lab/server/http/language.js";
import { catalogueOf, messagesInSource } from "#support/messages.js";

const [LITERAL, PLURAL, NUMBER] = [0, 6, 7];
const source = messagesInSource();

/** The names of its values, and what it has in backticks, which a translation must leave as it is. */
function partsOf(message) {
  const namesIn = (nodes) =>
    nodes.flatMap(({ type, value, options = {} }) => [
      // A plural counts only if it shows its number, since not every language has one.
      ...(type === LITERAL ||
      value === undefined ||
      (type === PLURAL && !JSON.stringify(options).includes(`"type":${NUMBER}`))
        ? []
        : [value]),
      ...Object.values(options).flatMap((option) => namesIn(option.value)),
    ]);
  const names = namesIn(new IntlMessageFormat(message, "en", undefined, { ignoreTag: true }).getAst());
  return [...new Set([...names, ...(message.match(/`[^`]*`/g) ?? [])])].sort();
}

describe.for(TRANSLATED.flatMap((code) => Object.keys(source).map((area) => [code, area])))(
  "%s/%s.json",
  ([code, area]) => {
    const catalogue = catalogueOf(code, area);

    test("has every message, and no other", () => {
      expect([...source[area]].filter(([id]) => !catalogue[id]).map(([id, file]) => `${file}: ${id}`)).toEqual([]);
      expect(Object.keys(catalogue).filter((id) => !source[area].has(id))).toEqual([]);
    });

    test("keeps each message's values and commands", () => {
      for (const [id, translation] of Object.entries(catalogue)) expect(partsOf(translation), id).toEqual(partsOf(id));
    });
  },
);

test("the board rewords only messages that exist, and none names a command without a button", () => {
  for (const [id, wording] of Object.entries(BOARD.catalogue)) {
    expect(source.lab.has(id), id).toBe(true);
    if (!wording.includes("and so does “")) expect(wording).not.toMatch(/`|--|\{command\}/);
  }
});

test("no message has two translations on the server", () => {
  for (const code of TRANSLATED) {
    const [grader, lab] = [catalogueOf(code, "grader"), catalogueOf(code, "lab")];
    expect(Object.keys(lab).filter((id) => id in grader && grader[id] !== lab[id])).toEqual([]);
  }
});

test("a text that was stored is said in any language, and values stay as they are", () => {
  const id = "{names} {count, plural, one {fails} other {fail}}.";
  const text = JSON.parse(
    JSON.stringify(sentences(t(id, { names: list(["{a}", "<b>", "'c"]), count: 3 }), false, authored("Advice."))),
  );
  expect(say(text)).toBe("{a}, <b> and 'c fail. Advice.");
  expect(say(text, { code: "ja", catalogue: { [id]: "{names} は失敗です。" }, authored: () => "助言。" })).toBe(
    "{a}、<b>、'c は失敗です。助言。",
  );
});
