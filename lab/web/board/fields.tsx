// What the dialogs of the board's actions share.
import { type Learner, labelOf } from "./learner.js";

const MAX_REASON_LENGTH = 500;

export function Names({ learners }: { learners: Learner[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <p class="whom muted" tabIndex={0}>
      {learners.map(labelOf).join(", ")}
    </p>
  );
}

export function Reason({
  value,
  required,
  onInput,
}: {
  value: string;
  required?: boolean;
  onInput(text: string): void;
}) {
  return (
    <label class="field">
      Reason, for the log{!required && " (optional)"}
      <input
        value={value}
        required={required}
        maxLength={MAX_REASON_LENGTH}
        autocomplete="off"
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
