import { useCallback, useState } from "preact/hooks";
import { list } from "../../../common/language/message.js";
import type { TerminalPresence } from "../../server/http/api.js";
import { podUrl } from "../shared/http.js";
import { t } from "../shared/words.js";
import { MachineTabs } from "./machine-tabs.js";
import { Screen } from "./terminal-screen.js";

const ALONE = { here: [] as string[], left: [] as string[] };

type Guests = typeof ALONE;

function guestsAfter({ here, left }: Guests, presence?: TerminalPresence): Guests {
  const now = presence?.guests ?? [];
  return { here: now, left: now.length === 0 && here.length > 0 ? here : left };
}

function describe({ here, left }: Guests): string {
  if (here.length > 0)
    return t("{names} {count, plural, one {is} other {are}} in this terminal", {
      names: list(here),
      count: here.length,
    });
  return left.length > 0 ? t("{names} left this terminal.", { names: list(left) }) : "";
}

interface Props {
  id: string;
  machines: string[];
  /** Changes when the machines' states may have. */
  revision: unknown;
  onActivity(): void;
}

export function TerminalPane({ id, machines, revision, onActivity }: Props) {
  const [tall, setTall] = useState(false);
  const [guests, setGuests] = useState(ALONE);
  const onCompany = useCallback(
    (presence?: TerminalPresence) => setGuests((before) => guestsAfter(before, presence)),
    [],
  );
  // A machine's shell starts when its tab is first chosen. The pod's tab has no machine.
  const [tabs, setTabs] = useState<{ opened: (string | undefined)[]; chosen?: string; clicks: number }>({
    opened: [undefined],
    clicks: 0,
  });
  const { opened, chosen, clicks } = tabs;
  const choose = (machine?: string): void =>
    setTabs({ opened: [...new Set([...opened, machine])], chosen: machine, clicks: clicks + 1 });
  return (
    <section class={tall ? "shell tall" : "shell"} aria-label={t("Terminal")}>
      <div class="bar">
        {machines.length > 0 ? (
          <MachineTabs id={id} names={machines} revision={revision} chosen={chosen} onChoose={choose} />
        ) : (
          <h2 class="grow">{t("Terminal")}</h2>
        )}
        <span class={guests.here.length > 0 ? "guests" : "muted clipped"} role="status">
          {describe(guests)}
        </span>
        {guests.here.length === 0 && <span class="muted clipped">{t("Shift+Tab leaves the terminal")}</span>}
        <button type="button" class="quiet" onClick={() => setTall(!tall)}>
          {tall ? t("Shrink") : t("Enlarge")}
        </button>
      </div>
      <div class="screens">
        {opened.map((machine) => (
          <Screen
            key={machine ?? ""}
            path={podUrl(id, machine ? `machines/${machine}/terminal` : "terminal")}
            hidden={machine !== chosen}
            focusRequest={machine === chosen ? clicks : 0}
            onActivity={onActivity}
            onCompany={machine ? undefined : onCompany}
          />
        ))}
      </div>
    </section>
  );
}
