// A script's messages are in its code, where `lab exercise verify` cannot list them.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TRANSLATED } from "#common/language/catalogues.js";
import { contentText } from "#grader/exercise/exercise.js";
import { messagesOf } from "#grader/exercise/messages.js";
import { loadExercise } from "#grader/index.js";
import { ROOT } from "#support/folders.js";

const DOCSTRING_OR_COMMENT = /"""[\s\S]*?"""|^ *#.*/gm;
const LITERAL = /(f?)(["'])((?:\\.|(?!\2).)*)\2/g;
const ADJACENT_LITERALS = /( = )?((?:f?(["'])(?:\\.|(?!\3).)*\3\s*)+)/g;
const SENTENCE = / \S+ .*\.(?: |$)/;
const VALUE = "…";
const COMMAND_WITH_VALUE = /`[^`]*…[^`]*`/g;

/** Each sentence of a Python file. One that is put in a variable is only a part of a message. */
function sentencesIn(python) {
  const strings = [...python.replace(DOCSTRING_OR_COMMENT, "").matchAll(ADJACENT_LITERALS)];
  return strings
    .map(([, assigned, literals]) => ({
      isPart: Boolean(assigned),
      text: [...literals.matchAll(LITERAL)]
        .map(([, formatted, , text]) => (formatted ? text.replace(/\{[^}]*\}/g, VALUE) : text))
        .join("")
        .replace(COMMAND_WITH_VALUE, VALUE),
    }))
    .filter(({ text }) => SENTENCE.test(text));
}

function isAmong(messages, { text, isPart }) {
  const pattern = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(VALUE, ".+");
  return messages.some((message) => new RegExp(isPart ? pattern : `^${pattern}$`).test(message));
}

const scripts = readdirSync(join(ROOT, "exercises")).flatMap((name) => {
  const exercise = loadExercise(join(ROOT, "exercises", name));
  return [...exercise.content.keys()]
    .filter((path) => /^checks\/.*\.py$/.test(path))
    .flatMap((path) => sentencesIn(contentText(exercise, path)))
    .map((sentence) => ({ exercise, sentence }));
});

test.for(TRANSLATED)("each sentence of the bundled exercises' scripts has a message in %s", (code) => {
  const lacking = scripts.filter(
    ({ exercise, sentence }) => !isAmong([...messagesOf(exercise, code).keys()], sentence),
  );
  expect(scripts).not.toEqual([]);
  expect(lacking.map(({ sentence }) => sentence.text)).toEqual([]);
});
