import { useMemo } from "preact/hooks";
import type { HandQueue } from "../../server/http/api.js";
import { Button } from "../shared/controls.js";
import { request, useTask } from "../shared/http.js";
import { useLive } from "../shared/live.js";
import { Problem } from "../shared/notice.js";
import { durationOf, now } from "../shared/time.js";

/** Shows nothing while no hand is up. */
export function Hands({ onOpen }: { onOpen(id: string, exercise: string): void }) {
  const { value, setValue } = useLive<HandQueue>("/api/class/hands");
  const { error, run } = useTask();
  // The waiting times go on from the server's, since this computer's clock may be wrong.
  const receivedAt = useMemo(() => Date.now(), [value]);
  if (!value?.hands.length) return null;
  const lower = (id: string): Promise<void> =>
    run(async () => setValue(await request<HandQueue>("POST", "/api/class/hands/lower", { id })));
  return (
    <section class="hands scrolls" aria-label="Raised hands">
      <h2 aria-live="polite">Raised hands: {value.hands.length}</h2>
      <Problem text={error} />
      <ol class="plain">
        {value.hands.map(({ id, name, exercise, text, waitedSeconds }) => (
          <li key={id} class="row">
            <span class="waited">{durationOf(waitedSeconds * 1000 + now.value - receivedAt)}</span>
            <p class="grow">
              <Button text={name || id} class="link" onClick={() => onOpen(id, exercise)} />{" "}
              <span class="muted">{exercise}</span> {text}
            </p>
            <Button
              text="Lower"
              class="quiet"
              aria-label={`Lower the hand of ${name || id}`}
              onClick={() => lower(id)}
            />
          </li>
        ))}
      </ol>
    </section>
  );
}
