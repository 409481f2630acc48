import { useState } from "preact/hooks";
import type { ProgressView, StepView } from "../../server/http/api.js";
import { Button } from "../shared/controls.js";
import { Dialog, primary } from "../shared/dialog.js";
import { podUrl, request, useTask } from "../shared/http.js";
import { Problem } from "../shared/notice.js";
import { t } from "../shared/words.js";
import { usePod } from "./pod.js";

/** For a step with `prepare`. */
export function Starter({ step, onProgress }: { step: StepView; onProgress(progress: ProgressView): void }) {
  const { id, language, circumstances } = usePod();
  const { busy, error, run } = useTask(circumstances);
  const [isAsking, setAsking] = useState(false);
  const { number, isStarted } = step;
  const start = (): void => {
    setAsking(false);
    const url = podUrl(id, `steps/${number}/start`, { lang: language });
    void run(async () => onProgress(await request<ProgressView>("POST", url, { again: isStarted })));
  };
  const standing = isStarted
    ? t("Step {step} is started.", { step: number })
    : t("Step {step} has not been started yet.", { step: number });
  return (
    <>
      <div class="starter row wrap">
        <span class={isStarted ? "grow muted" : "grow"} role="status">
          {busy ? t("Starting step {step}…", { step: number }) : standing}
        </span>
        <Button
          text={isStarted ? t("Start again…") : t("Start")}
          class={isStarted ? "quiet" : "primary"}
          busy={busy}
          onClick={() => (isStarted ? setAsking(!busy) : start())}
        />
      </div>
      <Problem text={error} />
      {isAsking && (
        <Dialog
          title={t("Start step {step} again?", { step: number })}
          choices={[primary(t("Start again"), start)]}
          onClose={() => setAsking(false)}
        >
          <p>{t("This sets the task up anew, so its fault comes back. Your work is saved in a snapshot first.")}</p>
        </Dialog>
      )}
    </>
  );
}
