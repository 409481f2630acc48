import { useState } from "preact/hooks";
import type { TerminalPresence } from "../../server/http/api.js";
import { Screen } from "../learner/terminal-screen.js";
import { linkTo } from "../shared/address.js";
import { Button, Form, type Typed } from "../shared/controls.js";
import { previewLink } from "../shared/preview-link.js";
import { Reason } from "./verbs.js";

function Rights({ presence: { mayType, handElsewhere, hasLearner } }: { presence: TerminalPresence }) {
  const why = handElsewhere ? (
    <>
      You are watching, since the learner's hand is up in{" "}
      <a {...linkTo({ exercise: handElsewhere })}>{handElsewhere}</a> and not here.
    </>
  ) : (
    "You are watching. You can type while the learner's hand is up."
  );
  return (
    <>
      {mayType ? "You can type." : why}
      {!hasLearner && " The learner does not have this terminal open."}
    </>
  );
}

function Visit({ pod, reason, onLeave }: { pod: string; reason: string; onLeave(): void }) {
  const [presence, setPresence] = useState<TerminalPresence>();
  const path = `/api/class/terminal?${new URLSearchParams({ pod, reason })}`;
  return (
    <section class="visit" aria-label="Learner's terminal">
      <div class="row">
        <h2 class="clipped grow">Terminal of {pod}</h2>
        <Button text="Leave" onClick={onLeave} />
      </div>
      <p class="muted">
        <span role="status">{presence && <Rights presence={presence} />}</span> Shift+Tab leaves the terminal.
      </p>
      <div class="screens">
        <Screen path={path} isGuest focusRequest onCompany={setPresence} />
      </div>
    </section>
  );
}

/** Joining is told to the learner, so it takes a click for each pod: key this by the pod. */
export function JoinTerminal({ pod }: { pod: string }) {
  const [visit, setVisit] = useState<Typed>();
  const hasJoined = visit !== undefined;
  return (
    <>
      <Form onSubmit={setVisit}>
        <p>You share the terminal on the learner's page. They are told when you join and leave.</p>
        <Reason readOnly={hasJoined} />
        <Button text="Join the terminal" type="submit" class="primary" disabled={hasJoined} />
      </Form>
      <p>
        <a {...previewLink("staff", pod)}>Open a port</a> to see a site that their pod or a machine serves.
      </p>
      {visit && <Visit pod={pod} reason={visit.reason ?? ""} onLeave={() => setVisit(undefined)} />}
    </>
  );
}
