import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { python } from "@codemirror/lang-python";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { jinja2 } from "@codemirror/legacy-modes/mode/jinja2";
import { properties } from "@codemirror/legacy-modes/mode/properties";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { t } from "../shared/words.js";
import { indentation } from "./indentation.js";
import { STYLE_NONCE } from "./style-nonce.js";
import { tabPassesThrough } from "./tab-focus.js";

const LANGUAGES: [RegExp, Extension][] = [
  [/\.py$/, python()],
  [/\.ya?ml$/, yaml()],
  [/\.json$/, json()],
  [/\.(ba)?sh$/, StreamLanguage.define(shell)],
  [/\.j2$/, StreamLanguage.define(jinja2)],
  [/\.(ini|cfg)$/, StreamLanguage.define(properties)],
];

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], color: "var(--keyword)" },
  { tag: [tags.string, tags.regexp], color: "var(--string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], color: "var(--number)" },
  {
    tag: [tags.definition(tags.propertyName), tags.function(tags.variableName), tags.className, tags.heading],
    color: "var(--accent)",
  },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-gutters, .cm-panels, .cm-tooltip": { background: "var(--panel)", color: "var(--muted)" },
  ".cm-gutters": { border: "none" },
  ".cm-button, .cm-textfield": { background: "var(--page)", color: "var(--text)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "#8899aa1c" },
  ".cm-cursor": { borderColor: "var(--text)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "#6699ee44",
  },
});

/** Nothing here types for the learner: no completion, and no closing bracket. */
const editing: Extension = [
  lineNumbers(),
  highlightSpecialChars(),
  history(),
  drawSelection(),
  bracketMatching(),
  highlightActiveLine(),
  highlightSelectionMatches(),
  EditorView.lineWrapping,
  tabPassesThrough,
  keymap.of([...defaultKeymap, ...searchKeymap, ...historyKeymap, indentWithTab]),
];

const searchPhrases = (): Record<string, string> => ({
  Find: t("Find"),
  Replace: t("Replace"),
  next: t("next"),
  previous: t("previous"),
  all: t("all"),
  "match case": t("match case"),
  regexp: t("regexp"),
  "by word": t("by word"),
  replace: t("Replace"),
  "replace all": t("replace all"),
  close: t("Close"),
});

export const hasMixedEndings = (text: string): boolean => text.includes("\r") && lineEndingOf(text) === "\n";

export const lineEndingOf = (text: string): string =>
  text.includes("\r\n") && !/[\r\n]/.test(text.replaceAll("\r\n", "")) ? "\r\n" : "\n";

export function editorState(path: string, text: string, onChange: (state: EditorState) => void): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      indentation(path),
      editing,
      EditorState.phrases.of(searchPhrases()),
      LANGUAGES.find(([pattern]) => pattern.test(path))?.[1] ?? [],
      // Each CR then stays in the text as a character of its own.
      hasMixedEndings(text) ? EditorState.lineSeparator.of("\n") : [],
      syntaxHighlighting(colours),
      theme,
      EditorView.cspNonce.of(STYLE_NONCE),
      EditorView.contentAttributes.of({ "aria-label": t("Text of {path}", { path }), tabindex: "0" }),
      EditorView.updateListener.of(({ state }) => onChange(state)),
    ],
  });
}
