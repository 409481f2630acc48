import { useState } from "preact/hooks";
import { list } from "../../../common/language/message.js";
import type { MachineList } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import { podUrl, request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { t } from "../shared/words.js";

export const stateOf = (state: string): string =>
  t("{state, select, running {running} stopped {stopped} other {absent}}", { state });

function ConfirmReset({ names, onConfirm, onClose }: { names: string[]; onConfirm(): void; onClose(): void }) {
  return (
    <Dialog title={t("Reset {names}?", { names: list(names) })} onClose={onClose}>
      <p>
        {t(
          "All that was installed or changed on {count, plural, one {this machine} other {these machines}} is lost. Your workspace and your points stay as they are.",
          { count: names.length },
        )}
      </p>
      <div class="choices">
        <button type="button" onClick={onClose}>
          {t("Cancel")}
        </button>
        <button type="button" class="primary" onClick={onConfirm}>
          {t("Reset")}
        </button>
      </div>
    </Dialog>
  );
}

interface Props extends MachineList {
  id: string;
  problem?: string;
  onClose(): void;
}

export function MachinesDialog({ id, machines, problem, onClose }: Props) {
  const [asked, setAsked] = useState<string[]>();
  const [latest, setLatest] = useState<string[]>();
  const { busy, error, run } = useTask();
  const ask = (names: string[]): void => setAsked(busy ? undefined : names);
  const reset = (names: string[]): void => {
    setAsked(undefined);
    setLatest(names);
    void run(() => request("POST", podUrl(id, "machines/reset"), { names }));
  };
  return (
    <>
      <Dialog title={t("Machines")} onClose={onClose}>
        <table class="machines">
          <thead>
            <tr>
              <th>{t("Machine")}</th>
              <th>{t("State")}</th>
              <th>{t("Address")}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {machines.map(({ name, state, address }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{stateOf(state)}</td>
                <td>{address}</td>
                <td>
                  <button
                    type="button"
                    aria-label={t("Reset {name}…", { name })}
                    aria-disabled={busy}
                    onClick={() => ask([name])}
                  >
                    {t("Reset…")}
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {machines.some(({ state }) => state !== "running") && (
          <p class="muted">{t("To start a machine as it is, open its terminal.")}</p>
        )}
        <Problem text={error ?? problem} />
        <p role="status">
          {latest && busy && t("Resetting {names}…", { names: list(latest) })}
          {latest &&
            !busy &&
            !error &&
            t("{names} {count, plural, one {is} other {are}} new. Run your playbook again.", {
              names: list(latest),
              count: latest.length,
            })}
        </p>
        <div class="choices">
          {machines.length > 1 && (
            <button type="button" aria-disabled={busy} onClick={() => ask(machines.map(({ name }) => name))}>
              {t("Reset all…")}
            </button>
          )}
          <button type="button" onClick={onClose}>
            {t("Close")}
          </button>
        </div>
      </Dialog>
      {asked && <ConfirmReset names={asked} onConfirm={() => reset(asked)} onClose={() => setAsked(undefined)} />}
    </>
  );
}
