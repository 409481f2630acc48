import { oneLine } from "../../common/text.js";
import { authoredTextsOf } from "../kinds/registry.js";
import { contentText, type Exercise } from "./exercise.js";
import { checkIds, hintsOf, WHOLE_STEP } from "./hints.js";
import { languagesOf } from "./lessons.js";
import { messagesOf } from "./messages.js";
import { pathOf, type Step } from "./schema.js";

const MIN_HINTS = 2;

function stepProblems(exercise: Exercise, step: Step, language: string): string[] {
  const file = `lessons/${language}/${step.number}.md`;
  const lesson = contentText(exercise, file)?.trim();
  const hints = hintsOf(exercise, step, language);
  // A lesson that never names a file which its step demands has drifted from its checks.
  const unnamed = step.work.map(pathOf).filter((path) => lesson && !lesson.includes(path.split("/").at(-1) ?? path));
  const strangers = [...hints.keys()].filter((id) => id !== WHOLE_STEP && !checkIds(step).includes(id));
  return [
    ...(lesson ? [] : [`${file} is missing or empty`]),
    ...unnamed.map((path) => `${file} never names ${path}, which is part of the step's work`),
    ...([...hints.values()].flat().length < MIN_HINTS
      ? [`hints/${language}.yaml has fewer than ${MIN_HINTS} hints for step ${step.number}`]
      : []),
    ...strangers.map(
      (id) => `hints/${language}.yaml has hints for the check ${id}, which step ${step.number} does not have`,
    ),
  ];
}

/** An exercise need not translate its checks, but a file that begins to must finish. */
function messageProblems(exercise: Exercise): string[] {
  const texts = exercise.steps.flatMap(({ checks }) => checks.flatMap(authoredTextsOf)).map((text) => text.trim());
  const languages = [...exercise.content.keys()].flatMap((path) => /^messages\/(\w+)\.yaml$/.exec(path)?.[1] ?? []);
  return languages.sort().flatMap((language) => {
    const messages = messagesOf(exercise, language);
    const lacking = [...new Set(texts)].filter((text) => text && !messages.has(text));
    return lacking.map((text) => `messages/${language}.yaml lacks "${oneLine(text)}"`);
  });
}

export function lessonProblems(exercise: Exercise): string[] {
  const ofSteps = languagesOf(exercise).flatMap((language) =>
    exercise.steps.flatMap((step) => stepProblems(exercise, step, language)),
  );
  return [...ofSteps, ...messageProblems(exercise)];
}
