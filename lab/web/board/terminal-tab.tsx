import "./staff.css";
import { useState } from "preact/hooks";
import type { TerminalPresence } from "../../server/http/api.js";
import { Screen } from "../learner/terminal-screen.js";

function Visit({ pod, reason, onLeave }: { pod: string; reason: string; onLeave(): void }) {
  const [presence, setPresence] = useState<TerminalPresence>();
  return (
    <section class="visit" aria-label="Learner's terminal">
      <div class="row">
        <h2 class="clipped">Terminal of {pod}</h2>
        <p class="muted grow" role="status">
          {presence &&
            (presence.mayType ? "You can type." : "You are watching. You can type while the learner's hand is up.")}
          {presence && !presence.hasLearner && " The learner does not have this terminal open."}
        </p>
        <span class="muted clipped">Shift+Tab leaves the terminal</span>
        <button type="button" onClick={onLeave}>
          Leave
        </button>
      </div>
      <div class="screens">
        <Screen
          path={`/api/class/terminal?${new URLSearchParams({ pod, reason })}`}
          isGuest
          focusRequest={1}
          onCompany={setPresence}
        />
      </div>
    </section>
  );
}

/** Joining is told to the learner, so it takes a click for each pod. */
export function JoinTerminal({ pod }: { pod: string }) {
  return <Door key={pod} pod={pod} />;
}

function Door({ pod }: { pod: string }) {
  const [reason, setReason] = useState("");
  const [hasJoined, setJoined] = useState(false);
  const join = (event: Event): void => {
    event.preventDefault();
    setJoined(true);
  };
  return (
    <>
      <form class="join-terminal" onSubmit={join}>
        <p>You share the terminal on the learner's page. They are told when you join and leave.</p>
        <label>
          Reason, for the log (optional)
          <input
            value={reason}
            maxLength={500}
            readOnly={hasJoined}
            onInput={({ currentTarget }) => setReason(currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary" disabled={hasJoined}>
          Join the terminal
        </button>
      </form>
      {hasJoined && <Visit pod={pod} reason={reason} onLeave={() => setJoined(false)} />}
    </>
  );
}
