import "./hand.css";
import { useState } from "preact/hooks";
import type { HandView } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import { podUrl, request } from "../shared/http.js";
import { useLive } from "../shared/live.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { t } from "../shared/words.js";

/** Shows nothing for a pod that is in no class. */
export function Hand({ pod }: { pod: string }) {
  const url = podUrl(pod, "hand");
  const { value, setValue } = useLive<HandView>(url, "learner");
  const [draft, setDraft] = useState<string>();
  const { error, run } = useTask();
  if (!value?.inClass) return null;
  const change = (method: string, body?: object): Promise<void> =>
    run(async () => {
      setValue(await request<HandView>(method, url, body));
      setDraft(undefined);
    });
  const submit = (event: Event): void => {
    event.preventDefault();
    void change("PUT", { text: draft });
  };
  const { hand } = value;
  return (
    <div class="own-hand">
      <span role="status" title={hand?.text}>
        {hand && (error ?? t("Your hand is up: number {place} in the queue", { place: hand.place }))}
      </span>
      <button type="button" onClick={() => (hand ? change("DELETE") : setDraft(""))}>
        {hand ? t("Lower hand") : t("Raise hand")}
      </button>
      {draft !== undefined && (
        <Dialog title={t("Ask for help")} onClose={() => setDraft(undefined)}>
          <form onSubmit={submit}>
            <label>
              {t("What is it about? (optional)")}
              <input value={draft} maxLength={200} onInput={({ currentTarget }) => setDraft(currentTarget.value)} />
            </label>
            <p class="muted">{t("While your hand is up, a TA who joins your terminal may type in it.")}</p>
            <Problem text={error} />
            <div class="choices">
              <button type="button" onClick={() => setDraft(undefined)}>
                {t("Cancel")}
              </button>
              <button type="submit" class="primary">
                {t("Raise hand")}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </div>
  );
}
