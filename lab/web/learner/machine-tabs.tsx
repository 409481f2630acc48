import type { MachineList } from "../../server/http/api.js";
import { DialogButton } from "../shared/dialog.js";
import { podUrl, useFetched } from "../shared/http.js";
import { t } from "../shared/words.js";
import { MachinesDialog, stateOf } from "./machines-dialog.js";
import { usePod } from "./pod.js";

interface Props {
  names: string[];
  /** No machine means the pod. */
  chosen?: string;
  onChoose(machine?: string): void;
}

/** Chooses whose terminal is shown, and leads to the list of machines. */
export function MachineTabs({ names, chosen, onChoose }: Props) {
  const { id, podRevision } = usePod();
  const { value, error } = useFetched<MachineList>(podUrl(id, "machines"), podRevision);
  const machines = value?.machines ?? [];
  const dialog = (close: () => void) => <MachinesDialog machines={machines} problem={error} onClose={close} />;
  return (
    <>
      <ul class="plain tabs terminals wrap" aria-label={t("Terminals")}>
        {[undefined, ...names].map((name) => {
          const state = machines.find((each) => each.name === name)?.state ?? "running";
          return (
            <li key={name ?? ""}>
              <button type="button" class="quiet" aria-current={name === chosen} onClick={() => onChoose(name)}>
                {name ?? t("Pod")}
                {state !== "running" && <span class="muted"> ({stateOf(state)})</span>}
              </button>
            </li>
          );
        })}
      </ul>
      <DialogButton text={t("Machines…")} class="quiet" dialog={dialog} />
    </>
  );
}
