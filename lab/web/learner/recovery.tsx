// What learners can do for themselves: get earlier work back, take it home, and restart their pod.
import { useState } from "preact/hooks";
import type { ProgressView } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import { podUrl, request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { timeIn } from "../shared/time.js";
import { t } from "../shared/words.js";
import { download } from "./download.js";

export function PodDialog({ id, onChange, onClose }: { id: string; onChange(): void; onClose(): void }) {
  const [fresh, setFresh] = useState(false);
  const [doing, setDoing] = useState("");
  const { busy, error, run } = useTask();
  const act = (words: string, work: () => Promise<unknown>): Promise<void> => {
    if (!busy) setDoing(words);
    return run(() => work().then(onChange).then(onClose));
  };
  return (
    <Dialog title={t("Your pod")} onClose={onClose}>
      <p>
        {t(
          "A restart ends every program in the pod, and in its machines. Your workspace and your points stay as they are.",
        )}
      </p>
      <label class="row">
        <input type="checkbox" checked={fresh} onChange={() => setFresh(!fresh)} />
        {t("Also undo all that was installed or changed outside the workspace")}
      </label>
      <p role="status">{busy && doing}</p>
      <Problem text={error} />
      <div class="choices">
        <button type="button" onClick={onClose}>
          {t("Close")}
        </button>
        <button type="button" aria-disabled={busy} onClick={() => act(t("Working…"), () => download(id, ""))}>
          {t("Download the workspace")}
        </button>
        <button
          type="button"
          class="primary"
          aria-disabled={busy}
          onClick={() => act(t("Restarting…"), () => request("POST", podUrl(id, "restart"), { fresh }))}
        >
          {t("Restart")}
        </button>
      </div>
    </Dialog>
  );
}

interface NoticeProps extends Pick<ProgressView, "replaced"> {
  id: string;
  zone?: string;
  onShow(snapshot: string): void;
}

/** It stays until it is dismissed, since a reset may come while the learner is away. */
export function ReplacedNotice({ id, replaced, zone, onShow }: NoticeProps) {
  const key = `lab-replaced-${id}`;
  const [dismissed, setDismissed] = useState(() => localStorage.getItem(key));
  if (!replaced || replaced.at === dismissed) return null;
  const { by, at, snapshot } = replaced;
  const time = timeIn(zone, at);
  const dismiss = (): void => {
    localStorage.setItem(key, at);
    setDismissed(at);
  };
  return (
    <div class="notice row replaced" role="status">
      <p class="grow">
        {by === "reset"
          ? t("Your workspace was reset at {time}.", { time })
          : t("Your workspace was restored from a snapshot at {time}.", { time })}{" "}
        {snapshot
          ? t("Your work from just before is snapshot {id}.", { id: snapshot })
          : by === "reset" && t("It held no work of yours.")}
      </p>
      {snapshot && (
        <button type="button" onClick={() => onShow(snapshot)}>
          {t("Show that work…")}
        </button>
      )}
      <button type="button" onClick={dismiss}>
        {t("Dismiss")}
      </button>
    </div>
  );
}
