import { useState } from "preact/hooks";
import type { MachineList } from "../../server/http/api.js";
import { podUrl } from "../shared/http.js";
import { useFetched } from "../shared/requests.js";
import { t } from "../shared/words.js";
import { MachinesDialog, stateOf } from "./machines-dialog.js";

interface Props {
  id: string;
  names: string[];
  revision: unknown;
  /** No machine means the pod. */
  chosen?: string;
  onChoose(machine?: string): void;
}

/** Chooses whose terminal is shown, and leads to the list of machines. */
export function MachineTabs({ id, names, revision, chosen, onChoose }: Props) {
  const { value, error } = useFetched<MachineList>(podUrl(id, "machines"), revision);
  const [listing, setListing] = useState(false);
  const machines = value?.machines ?? [];
  return (
    <>
      <ul class="plain tabs terminals" aria-label={t("Terminals")}>
        {[undefined, ...names].map((name) => {
          const state = machines.find((each) => each.name === name)?.state ?? "running";
          return (
            <li key={name ?? ""} class={name === chosen ? "active" : undefined}>
              <button type="button" class="quiet" aria-current={name === chosen} onClick={() => onChoose(name)}>
                {name ?? t("Pod")}
                {state !== "running" && <span class="muted"> ({stateOf(state)})</span>}
              </button>
            </li>
          );
        })}
      </ul>
      <button type="button" class="quiet" onClick={() => setListing(true)}>
        {t("Machines…")}
      </button>
      {listing && <MachinesDialog id={id} machines={machines} problem={error} onClose={() => setListing(false)} />}
    </>
  );
}
