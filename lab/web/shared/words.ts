import { ENGLISH, type Language, say, type Values } from "../../../common/language/message.js";

let language = ENGLISH;
let serversLanguage = ENGLISH.code;

/** From now on, for the page's own words and for the server's errors. */
export function speak(chosen: Language, toServer = chosen.code): void {
  [language, serversLanguage] = [chosen, toServer];
  document.documentElement.lang = chosen.code;
}

export const languageHeader = (): Record<string, string> => ({ "Lab-Language": serversLanguage });

/** A message of the pages' catalogue, in the present language. So call it while rendering, and not at load. */
export const t = (id: string, values?: Values): string => say({ id, values }, language);
