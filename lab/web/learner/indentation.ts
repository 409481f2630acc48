// Enter offers an indentation for the new line. Text that brings its own takes the place of the offered one,
// so a lesson that is typed or pasted comes out as it is written. No line is ever indented again afterwards.

import { indentUnit } from "@codemirror/language";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";

/** The indentation of the line after `line`, whose own is `indent`. */
type Rule = (line: string, indent: string, unit: string) => string;

const OPENS_BRACKET = /[([{]$/;

const withoutComment = (line: string): string =>
  line.replace(/("[^"]*"|'[^']*')|(^|\s)#.*/g, (_all, quoted) => quoted ?? "").trimEnd();

const brackets: Rule = (line, indent, unit) => (OPENS_BRACKET.test(line) ? indent + unit : indent);

const python: Rule = (line, indent, unit) => {
  if (line.endsWith(":") || OPENS_BRACKET.test(line)) return indent + unit;
  const endsBlock = /^\s*(return|raise|pass|break|continue)\b/.test(line) && !/[,\\]$/.test(line);
  return endsBlock ? indent.slice(0, -unit.length) : indent;
};

/** After `- name: x` comes another key of the same item, and after `- x` another item. */
const yaml: Rule = (line, indent, unit) => {
  const isKey = /:(\s|$)/.test(line.replace(/"[^"]*"|'[^']*'/g, ""));
  const start = isKey ? line.replace(/^(\s*(- +)*).*/s, "$1").replaceAll("-", " ") : indent;
  return /(:|[:-] +[|>][-+\d]*)$/.test(line) || OPENS_BRACKET.test(line) ? start + unit : start;
};

const shell: Rule = (line, indent, unit) =>
  /(^|[\s;])(then|do|else)$/.test(line) ? indent + unit : brackets(line, indent, unit);

/** By a file's path. In any other, a line is indented as the one before, and further after an opening bracket. */
const STYLES: [path: RegExp, unit: string, rule: Rule][] = [
  [/\.py$/, "    ", python],
  [/\.ya?ml(\.j2)?$/, "  ", yaml],
  [/\.(ba)?sh$/, "  ", shell],
  [/(^|\/)Makefile$/, "\t", (line, indent, unit) => (/^[^\s=]+:(?!=)/.test(line) ? unit : indent)],
];

const offer = StateEffect.define<{ from: number; to: number }>();

/** The indentation that Enter has just put before the cursor. */
const offered = StateField.define<{ from: number; to: number } | undefined>({
  create: () => undefined,
  update(range, { effects, docChanged, newSelection }) {
    const made = effects.find((effect) => effect.is(offer))?.value;
    return made ?? (docChanged || newSelection.main.head !== range?.to ? undefined : range);
  },
});

const giveWay = EditorState.transactionFilter.of((transaction) => {
  const range = transaction.startState.field(offered);
  if (!range || !["input.type", "input.paste"].some((event) => transaction.isUserEvent(event))) return transaction;
  let bringsOwn = false;
  transaction.changes.iterChanges((from, _to, _newFrom, _newTo, text) => {
    bringsOwn ||= from === range.to && /^[ \t]|\n/.test(text.toString());
  });
  return bringsOwn ? [transaction, { changes: range }] : transaction;
});

const newLine =
  (rule: Rule): Command =>
  ({ state, dispatch }) => {
    const { from, to } = state.selection.main;
    const before = state.sliceDoc(state.doc.lineAt(from).from, from);
    const own = before.replace(/[^ \t].*/s, "");
    const indent = rule(withoutComment(before), own, own.includes("\t") ? "\t" : state.facet(indentUnit));
    // A line that is left empty keeps none of what was offered.
    const isLeftEmpty = state.doc.lineAt(to).to === to;
    const start = (isLeftEmpty ? state.field(offered)?.from : undefined) ?? from;
    const end = start + 1 + indent.length;
    dispatch({
      changes: { from: start, to, insert: state.lineBreak + indent },
      selection: { anchor: end },
      effects: offer.of({ from: start + 1, to: end }),
      scrollIntoView: true,
      userEvent: "input",
    });
    return true;
  };

export function indentation(path: string): Extension {
  const [, unit = "  ", rule = brackets] = STYLES.find(([pattern]) => pattern.test(path)) ?? [];
  const run = newLine(rule);
  return [indentUnit.of(unit), offered, giveWay, keymap.of([{ key: "Enter", run, shift: run }])];
}
