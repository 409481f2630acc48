import { effect, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import ja from "../../../common/language/ja/page.json" with { type: "json" };
import ko from "../../../common/language/ko/page.json" with { type: "json" };
import { storage } from "./storage.js";
import { speak, t } from "./words.js";

const KEY = "lab-language";
const CATALOGUES: Record<string, Record<string, string>> = { en: {}, ja, ko };
const USUAL = Object.keys(CATALOGUES);

const chosen = signal(storage()?.getItem(KEY));
const browsers = signal(navigator.languages);
addEventListener("languagechange", () => {
  browsers.value = navigator.languages;
});
/** What the exercise on the page is written in, while there is one. */
const exercises = signal<string[]>();

/** The one of these that the learner has chosen, or else the browser's. */
export function preferredLanguage(offered = USUAL): string {
  const preferred = [chosen.value, ...browsers.value.flatMap((tag) => [tag, tag.split("-")[0]])];
  return preferred.find((each) => each && offered.includes(each)) ?? "en";
}

/** From now on, the page's words follow the preferred language. */
export function speakPreferred(offered = USUAL): void {
  effect(() => {
    const code = preferredLanguage(exercises.value ?? offered);
    const catalogue = CATALOGUES[code];
    speak(catalogue ? { code, catalogue } : { code: "en", catalogue: {} });
  });
}

/** Keeps the page to an exercise's languages for as long as the caller is shown, and returns the preferred one. */
export function useLanguage(offered: string[]): string {
  useLayoutEffect(() => {
    exercises.value = offered;
    return () => {
      exercises.value = undefined;
    };
  }, [offered]);
  return preferredLanguage(offered);
}

function choose(code: string): void {
  localStorage.setItem(KEY, code);
  chosen.value = code;
}

function ownNameOf(language: string): string {
  try {
    return new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
  } catch {
    // An exercise's folder need not be named by a valid language tag.
    return language;
  }
}

export function LanguageSwitch({ offered = USUAL, language }: { offered?: string[]; language: string }) {
  return (
    <>
      {language !== "en" && USUAL.includes(language) && <span class="muted">{t("Model-written translation")}</span>}
      <select aria-label={t("Language")} value={language} onChange={(event) => choose(event.currentTarget.value)}>
        {offered.map((each) => (
          <option key={each} value={each} lang={each}>
            {ownNameOf(each)}
          </option>
        ))}
      </select>
    </>
  );
}
