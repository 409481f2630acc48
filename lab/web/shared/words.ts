import { signal } from "@preact/signals";
import { ENGLISH, type Language, say, type Values } from "../../../common/language/message.js";

const spoken = signal({ language: ENGLISH, toServer: ENGLISH.code });

/** From now on, for the page's own words and for the server's errors. */
export function speak(language: Language, toServer = language.code): void {
  spoken.value = { language, toServer };
  document.documentElement.lang = language.code;
}

export const languageHeader = (): Record<string, string> => ({ "Lab-Language": spoken.value.toServer });

/** A message of the pages' catalogue. Call it while rendering, and not at load, so that it follows the language. */
export const t = (id: string, values?: Values): string => say({ id, values }, spoken.value.language);
