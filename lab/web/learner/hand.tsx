import { useState } from "preact/hooks";
import type { HandView } from "../../server/http/api.js";
import { Button } from "../shared/button.js";
import { Dialog, submitting } from "../shared/dialog.js";
import { Field } from "../shared/form.js";
import { podUrl, request, useTask } from "../shared/http.js";
import { useLive } from "../shared/live.js";
import { t } from "../shared/words.js";
import { usePod } from "./pod.js";

/** Shows nothing for a pod that is in no class. */
export function Hand() {
  const url = podUrl(usePod().id, "hand");
  const { value, setValue } = useLive<HandView>(url, "learner");
  const [isAsking, setAsking] = useState(false);
  const task = useTask();
  if (!value?.inClass) return null;
  const change = (method: string, body?: object): Promise<void> =>
    task.run(async () => {
      setValue(await request<HandView>(method, url, body));
      setAsking(false);
    });
  const { hand } = value;
  const raise = submitting(t("Raise hand"), (typed) => change("PUT", typed));
  return (
    <div class="own-hand row">
      <span class={hand && "badge"} role="status" title={hand?.text}>
        {hand && (task.error ?? t("Your hand is up: number {place} in the queue", { place: hand.place }))}
      </span>
      <Button
        text={hand ? t("Lower hand") : t("Raise hand")}
        onClick={() => (hand ? change("DELETE") : setAsking(true))}
      />
      {isAsking && (
        <Dialog title={t("Ask for help")} choices={[raise]} task={task} onClose={() => setAsking(false)}>
          <Field label={t("What is it about? (optional)")} name="text" maxLength={200} />
          <p class="muted">{t("While your hand is up, a TA who joins your terminal may type in it.")}</p>
        </Dialog>
      )}
    </div>
  );
}
