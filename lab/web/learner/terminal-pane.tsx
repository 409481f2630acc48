import { useCallback, useState } from "preact/hooks";
import { list } from "../../../common/language/message.js";
import type { MachineList, TerminalPresence } from "../../server/http/api.js";
import { Button } from "../shared/controls.js";
import { podUrl, useFetched } from "../shared/http.js";
import { previewLink } from "../shared/preview-link.js";
import { t } from "../shared/words.js";
import { MachineTabs } from "./machines.js";
import { usePod } from "./pod.js";
import { Screen } from "./terminal-screen.js";

type Guests = Record<"here" | "left", string[]>;

function guestsAfter({ here, left }: Guests, presence?: TerminalPresence): Guests {
  const now = presence?.guests ?? [];
  return { here: now, left: now.length === 0 && here.length > 0 ? here : left };
}

function describe({ here, left }: Guests): string {
  const count = here.length;
  if (count > 0)
    return t("{names} {count, plural, one {is} other {are}} in this terminal", { names: list(here), count });
  return left.length > 0 ? t("{names} left this terminal.", { names: list(left) }) : "";
}

export function TerminalPane({ machines, login }: { machines: string[]; login?: string }) {
  const { id, podRevision } = usePod();
  // A machine that has stopped, or that its terminal has started, shows there first.
  const states = useFetched<MachineList>(machines.length > 0 ? podUrl(id, "machines") : undefined, podRevision);
  const [tall, setTall] = useState(false);
  const [guests, setGuests] = useState<Guests>({ here: [], left: [] });
  const onCompany = useCallback((now?: TerminalPresence) => setGuests((before) => guestsAfter(before, now)), []);
  // A machine's shell starts when its tab is first chosen. The first tab, where the learner logs in, has no name.
  const [opened, setOpened] = useState<(string | undefined)[]>([undefined]);
  // A new object at each click, which gives that terminal the focus.
  const [choice, setChoice] = useState<{ machine?: string }>();
  const chosen = choice?.machine;
  const choose = (machine?: string): void => {
    setOpened([...new Set([...opened, machine])]);
    setChoice({ machine });
  };
  const showFirst = useCallback(() => setChoice({}), []);
  return (
    <section class={tall ? "shell tall" : "shell"} aria-label={t("Terminal")}>
      <div class="bar">
        {machines.length > 0 ? (
          <MachineTabs names={machines} login={login} states={states} chosen={chosen} onChoose={choose} />
        ) : (
          <h2 class="grow">{t("Terminal")}</h2>
        )}
        <a class="port-link" {...previewLink("learner", id)}>
          {t("Open a port")}
        </a>
        <span class={guests.here.length > 0 ? "guests badge" : "muted clipped"} role="status">
          {describe(guests)}
        </span>
        {guests.here.length === 0 && <span class="muted clipped">{t("Shift+Tab leaves the terminal")}</span>}
        <Button text={tall ? t("Shrink") : t("Enlarge")} class="quiet" onClick={() => setTall(!tall)} />
      </div>
      <div class="screens">
        {opened.map((machine) => (
          <Screen
            key={machine ?? ""}
            path={podUrl(id, machine ? `machines/${machine}/terminal` : "terminal")}
            hidden={machine !== chosen}
            focusRequest={machine === chosen && (choice ?? false)}
            onStateChange={machine || login ? states.reload : undefined}
            onCommand={machine ? undefined : showFirst}
            onCompany={machine ? undefined : onCompany}
          />
        ))}
      </div>
    </section>
  );
}
