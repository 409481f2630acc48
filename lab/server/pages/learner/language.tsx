import { useState } from "preact/hooks";

const KEY = "lab-language";

export function useLanguage(offered: string[]): [string, (language: string) => void] {
  const [language, setLanguage] = useState(() => {
    const preferred = [localStorage.getItem(KEY), ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])];
    return preferred.find((each) => each && offered.includes(each)) ?? "en";
  });
  const choose = (chosen: string): void => {
    localStorage.setItem(KEY, chosen);
    setLanguage(chosen);
  };
  return [language, choose];
}

function ownNameOf(language: string): string {
  try {
    return new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
  } catch {
    // An exercise's folder need not be named by a valid language tag.
    return language;
  }
}

interface Props {
  offered: string[];
  language: string;
  onChoose(language: string): void;
}

export function LanguageSwitch({ offered, language, onChoose }: Props) {
  if (offered.length < 2) return null;
  return (
    <select aria-label="Language" value={language} onChange={(event) => onChoose(event.currentTarget.value)}>
      {offered.map((each) => (
        <option key={each} value={each} lang={each}>
          {ownNameOf(each)}
        </option>
      ))}
    </select>
  );
}
