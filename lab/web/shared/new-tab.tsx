import { t } from "./words.js";

export function NewTab({ url }: { url: string }) {
  return (
    <main class="gate">
      <h1>{t("This needs a tab of its own")}</h1>
      <p>{t("Your browser blocks the lab's cookies or storage inside this page.")}</p>
      <p>
        <a href={url} target="_blank" rel="noopener">
          {t("Open your lab in a new tab")}
        </a>
      </p>
    </main>
  );
}
