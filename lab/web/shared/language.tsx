import ja from "../../../common/language/ja/page.json" with { type: "json" };
import ko from "../../../common/language/ko/page.json" with { type: "json" };
import { useCounter, useWindowEvent } from "./hooks.js";
import { storage } from "./storage.js";
import { speak, t } from "./words.js";

const KEY = "lab-language";
const CATALOGUES: Record<string, Record<string, string>> = { en: {}, ja, ko };
const USUAL = Object.keys(CATALOGUES);

/** Speaks the one of these that the learner has chosen, or else the browser's, and returns it. */
export function speakPreferred(offered = USUAL): string {
  const preferred = [storage()?.getItem(KEY), ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])];
  const code = preferred.find((each) => each && offered.includes(each)) ?? "en";
  const catalogue = CATALOGUES[code];
  speak(catalogue ? { code, catalogue } : { code: "en", catalogue: {} });
  return code;
}

/** The caller is drawn again at each choice. */
export function useLanguage(offered?: string[]): string {
  const [, redraw] = useCounter();
  useWindowEvent("languagechange", redraw);
  return speakPreferred(offered);
}

function choose(code: string): void {
  localStorage.setItem(KEY, code);
  dispatchEvent(new Event("languagechange"));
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
