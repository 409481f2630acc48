// The fingerprints of what the exercise itself supplies.
import { marked } from "marked";
import { parseDocument, visit } from "yaml";
import type { Workspace } from "../../common/workspace/workspace.js";
import { contentText, type Exercise, solutionOf } from "../../grader/exercise/exercise.js";
import { type Fingerprints, fingerprintsOf, printsIn, RUN } from "./fingerprints.js";
import { textOf } from "./sources.js";
import { type Language, languageOf } from "./tokens.js";

const LANGUAGES: Language[] = ["python", "shell", "yaml", "variables", "text"];

export interface Handouts {
  /** Of the scaffold, the lessons and the hints, which anybody may copy. */
  open: Set<number>;
  /** Of each step's solution, by step id. */
  solutions: Map<string, Set<number>>;
}

function filesIn(workspace: Workspace): Fingerprints[] {
  return [...workspace].flatMap(([path, { data }]) => {
    const text = textOf(data);
    return text ? [fingerprintsOf(text, languageOf(path, text))] : [];
  });
}

/** Lessons and hints, in every language. */
function markdownOf(exercise: Exercise): string[] {
  const texts: string[] = [];
  for (const path of exercise.content.keys()) {
    const text = /^(lessons|hints)\//.test(path) && contentText(exercise, path);
    if (!text) continue;
    if (path.startsWith("lessons/")) texts.push(text);
    else visit(parseDocument(text), { Scalar: (_, { value }) => void texts.push(String(value)) });
  }
  return texts;
}

export function handoutsOf(exercise: Exercise): Handouts {
  const samples = new Set<string>();
  for (const markdown of markdownOf(exercise))
    marked.walkTokens(marked.lexer(markdown), (token) => {
      if ((token.type === "code" || token.type === "codespan") && token.text.length >= RUN) samples.add(token.text);
    });
  // A sample does not say what kind of file it will be pasted into.
  const pasted = [...samples].flatMap((sample) => LANGUAGES.map((language) => fingerprintsOf(sample, language)));
  return {
    open: printsIn([...filesIn(exercise.scaffold), ...pasted]),
    solutions: new Map(exercise.steps.map((step) => [step.id, printsIn(filesIn(solutionOf(exercise, step)))])),
  };
}
