// What staff can do to learners: the buttons, and what their dialogs share.

import type { Snapshot } from "../../server/http/api.js";
import { Button, Field } from "../shared/controls.js";
import type { Closable } from "../shared/dialog.js";
import { Scrolling } from "../shared/layout.js";
import { type Learner, labelOf } from "./learner.js";

const MAX_REASON_LENGTH = 500;

export type Verb =
  "Grade" | "Reset" | "Catch up" | "Restore" | "Extend" | "Override" | "Comment" | "Revoke" | "New link";

export interface Chosen {
  verb: Verb;
  learners: Learner[];
  /** For a restore of one learner. */
  snapshot?: Snapshot;
}

export type VerbProps = Chosen & Closable;

interface ButtonsProps {
  verbs: Verb[];
  learnersFor(verb: Verb): Learner[];
  onChoose(chosen: Chosen): void;
}

export function VerbButtons({ verbs, learnersFor, onChoose }: ButtonsProps) {
  const buttonOf = (verb: Verb) => {
    const learners = learnersFor(verb);
    return (
      <Button key={verb} text={`${verb}…`} disabled={!learners.length} onClick={() => onChoose({ verb, learners })} />
    );
  };
  return <div class="verbs row wrap">{verbs.map(buttonOf)}</div>;
}

export function Names({ learners }: { learners: Learner[] }) {
  return (
    <Scrolling as="p" class="whom muted">
      {learners.map(labelOf).join(", ")}
    </Scrolling>
  );
}

export function Reason({ required, readOnly }: { required?: boolean; readOnly?: boolean }) {
  const label = `Reason, for the log${required ? "" : " (optional)"}`;
  return (
    <Field label={label} name="reason" maxLength={MAX_REASON_LENGTH} autocomplete="off" {...{ required, readOnly }} />
  );
}
