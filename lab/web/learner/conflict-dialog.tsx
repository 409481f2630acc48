import { structuredPatch } from "diff";
import { Dialog } from "../shared/dialog.js";
import { Scrolling } from "../shared/layout.js";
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
    <Scrolling class="printed difference wide" aria-label={t("The difference")}>
      {(lines ?? theirs.text.split("\n").map((line) => `-${line}`)).map((line, index) => (
        <div key={index} class={TONES[line.charAt(0)] ?? "muted"}>
          {line}
        </div>
      ))}
    </Scrolling>
  );
}

export function ConflictDialog({ conflict, buffers }: { conflict: Conflict; buffers: Buffers }) {
  return (
    <Dialog
      title={t("{path} has changed in the pod", { path: conflict.buffer.path })}
      closer={t("Keep editing")}
      choices={[
        { text: t("Load the pod's version"), onClick: () => buffers.settleConflict("theirs") },
        { text: t("Overwrite with mine"), onClick: () => buffers.settleConflict("mine") },
      ]}
      onClose={() => buffers.settleConflict()}
    >
      <p>
        {t(
          "Something changed it after you opened it, so your text is not saved. Lines with - are only in the pod, and lines with + are only in yours.",
        )}
      </p>
      <Difference {...conflict} />
    </Dialog>
  );
}
