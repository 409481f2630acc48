import { structuredPatch } from "diff";
import { Dialog } from "../shared/dialog.js";
import { t } from "../shared/words.js";
import type { Buffers, Conflict } from "./buffers.js";

const MAX_EDITS = 1000;
const TONES: Record<string, string> = { "-": "actual", "+": "expected" };

function Difference({ buffer, theirs }: Conflict) {
  const options = { context: 2, maxEditLength: MAX_EDITS, stripTrailingCr: true };
  const patch = structuredPatch("", "", theirs.text, buffer.text, "", "", options);
  const lines = patch?.hunks.flatMap(({ newStart, lines }) => [
    `@ ${newStart}`,
    ...lines.filter((line) => !line.startsWith("\\")),
  ]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="printed difference wide" aria-label={t("The difference")} tabIndex={0}>
      {(lines ?? theirs.text.split("\n").map((line) => `-${line}`)).map((line, index) => (
        <div key={index} class={TONES[line.charAt(0)] ?? "muted"}>
          {line}
        </div>
      ))}
    </section>
  );
}

export function ConflictDialog({ conflict, buffers }: { conflict: Conflict; buffers: Buffers }) {
  return (
    <Dialog
      title={t("{path} has changed in the pod", { path: conflict.buffer.path })}
      onClose={() => buffers.settleConflict()}
    >
      <p>
        {t(
          "Something changed it after you opened it, so your text is not saved. Lines with - are only in the pod, and lines with + are only in yours.",
        )}
      </p>
      <Difference {...conflict} />
      <div class="choices">
        <button type="button" onClick={() => buffers.settleConflict()}>
          {t("Keep editing")}
        </button>
        <button type="button" onClick={() => buffers.settleConflict("theirs")}>
          {t("Load the pod's version")}
        </button>
        <button type="button" onClick={() => buffers.settleConflict("mine")}>
          {t("Overwrite with mine")}
        </button>
      </div>
    </Dialog>
  );
}
