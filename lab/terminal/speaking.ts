import { say, type Text } from "../../common/language/message.js";
import { printable } from "../../common/text.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import { chooseLanguage, type LanguagePreference } from "../../grader/exercise/lessons.js";
import { languageFor } from "../../grader/exercise/messages.js";
import { wrapped } from "../../grader/report/text.js";
import type { Attempt } from "../model/attempt.js";
import { pageLanguage } from "../workspace/notice.js";
import { type Terminal, wordsFor } from "./terminal.js";

/** The same terminal, in the learner's language: the one asked for, or the locale's, or else that of their page. */
export function speaking(terminal: Terminal, attempt: Attempt, { asked, locale }: LanguagePreference): Terminal {
  return inLanguageOf(terminal, attempt.exercise(), { asked, locale: [...locale, pageLanguage(attempt)] });
}

export function inLanguageOf(terminal: Terminal, exercise: Exercise, preference: LanguagePreference): Terminal {
  const code = chooseLanguage(exercise, preference);
  const language = { ...languageFor(exercise, code), code };
  const { progress } = terminal;
  return {
    ...terminal,
    get screen() {
      return { ...terminal.screen, language };
    },
    progress: {
      step: (text) => progress.step(say(text, language)),
      detail: (text) => progress.detail(say(text, language)),
    },
  };
}

/** A program that reads a report gets English, whatever the locale, unless it asks. */
export const preferenceFor = (format: string, preference: LanguagePreference): LanguagePreference =>
  format === "text" ? preference : { asked: preference.asked, locale: ["en"] };

/** Prints a paragraph. */
export function tell(terminal: Terminal, text: Text): void {
  terminal.out(`${wrapped(printable(wordsFor(terminal, text)), terminal.screen.columns)}\n`);
}
