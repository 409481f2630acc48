// What learners can do for themselves: get earlier work back, take it home, and restart their pod.

import { useState } from "preact/hooks";
import type { ProgressView } from "../../server/http/api.js";
import { Button, Checkbox, type Typed } from "../shared/controls.js";
import { type Closable, Dialog, primary } from "../shared/dialog.js";
import { download, podUrl, request, useTask } from "../shared/http.js";
import { timeIn } from "../shared/time.js";
import { t } from "../shared/words.js";
import { usePod } from "./pod.js";

export function PodDialog({ onClose }: Closable) {
  const { id } = usePod();
  const [doing, setDoing] = useState("");
  const task = useTask();
  const start = (words: string, work: Promise<unknown>): Promise<void> => {
    setDoing(words);
    return work.then(onClose);
  };
  const restart = ({ fresh }: Typed) =>
    start(t("Restarting…"), request("POST", podUrl(id, "restart"), { fresh: Boolean(fresh) }));
  const choices = [
    { text: t("Download the workspace"), onClick: () => start(t("Working…"), download(id, "")) },
    primary(t("Restart"), restart),
  ];
  return (
    <Dialog title={t("Your pod")} closer={t("Close")} choices={choices} task={task} onClose={onClose}>
      <p>
        {t(
          "A restart ends every program in the pod, and in its machines. Your workspace and your points stay as they are.",
        )}
      </p>
      <Checkbox label={t("Also undo all that was installed or changed outside the workspace")} name="fresh" />
      <p role="status">{task.busy && doing}</p>
    </Dialog>
  );
}

/** It stays until it is dismissed, since a reset may come while the learner is away. */
export function ReplacedNotice({ replaced, onShow }: Pick<ProgressView, "replaced"> & { onShow(id: string): void }) {
  const { id, zone } = usePod();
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
    <div class="notice row wrap replaced" role="status">
      <p class="grow">
        {by === "reset"
          ? t("Your workspace was reset at {time}.", { time })
          : t("Your workspace was restored from a snapshot at {time}.", { time })}{" "}
        {snapshot
          ? t("Your work from just before is snapshot {id}.", { id: snapshot })
          : by === "reset" && t("It held no work of yours.")}
      </p>
      {snapshot && <Button text={t("Show that work…")} onClick={() => onShow(snapshot)} />}
      <Button text={t("Dismiss")} onClick={dismiss} />
    </div>
  );
}
