import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../shared/words.js";

const CONFIRMATION_MS = 1500;

async function copy(block: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(block.textContent.trimEnd());
    return true;
  } catch {
    // There is no clipboard on plain HTTP; the reader can still copy a selection.
    getSelection()?.selectAllChildren(block);
    return false;
  }
}

function addCopyButton(block: HTMLElement): void {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: t("Copy"),
    lang: document.documentElement.lang,
  });
  button.ariaLive = "polite";
  button.onclick = async () => {
    button.textContent = (await copy(block)) ? t("Copied") : t("Selected");
    setTimeout(() => button.replaceChildren(t("Copy")), CONFIRMATION_MS);
  };
  const frame = Object.assign(document.createElement("div"), { className: "code" });
  block.tabIndex = 0;
  block.replaceWith(frame);
  frame.append(block, button);
}

/** For lessons and hints alone: the server has made their HTML safe. */
export function Prose({ html }: { html: string }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    element.current.innerHTML = html;
    element.current.querySelectorAll("pre").forEach(addCopyButton);
  }, [html]);
  return <div ref={element} class="prose" />;
}
