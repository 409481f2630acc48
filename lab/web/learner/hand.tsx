import { useState } from "preact/hooks";
import type { HandView } from "../../server/http/api.js";
import { Button, Field } from "../shared/controls.js";
import { Dialog, submitting } from "../shared/dialog.js";
import { podUrl, request, useTask } from "../shared/http.js";
import { useLive } from "../shared/live.js";
import { t } from "../shared/words.js";
import { usePod } from "./pod.js";

const describe = ({ place, elsewhere }: NonNullable<HandView["hand"]>): string =>
  elsewhere
    ? t("Your hand is up in {exercise}", { exercise: elsewhere })
    : t("Your hand is up: number {place} in the queue", { place });

/** Shows nothing for a pod that is in no class. */
export function Hand() {
  const url = podUrl(usePod().id, "hand");
  const { value, setValue } = useLive<HandView>(url);
  const [isAsking, setAsking] = useState(false);
  const { error, run } = useTask();
  if (!value?.inClass) return null;
  const change = async (method: string, body?: object): Promise<void> => {
    setValue(await request<HandView>(method, url, body));
    setAsking(false);
  };
  const { hand } = value;
  const raise = submitting(t("Raise hand"), (typed) => change("PUT", typed));
  return (
    <div class="own-hand row">
      <span class={hand && "badge"} role="status" title={hand?.text}>
        {hand && (error ?? describe(hand))}
      </span>
      {hand && !hand.elsewhere ? (
        <Button text={t("Lower hand")} onClick={() => run(() => change("DELETE"))} />
      ) : (
        <Button text={hand ? t("Ask here instead") : t("Raise hand")} onClick={() => setAsking(true)} />
      )}
      {isAsking && (
        <Dialog title={t("Ask for help")} choices={[raise]} onClose={() => setAsking(false)}>
          <Field label={t("What is it about? (optional)")} name="text" maxLength={200} />
          <p class="muted">{t("While your hand is up, a TA who joins your terminal may type in it.")}</p>
        </Dialog>
      )}
    </div>
  );
}
