import { useEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../../common/text.js";
import type { Choice, Offer } from "../../lti/deep-linking.js";
import { request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { timeIn } from "../shared/time.js";

function Return({ url, jwt }: Choice) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.submit(), []);
  return (
    <form ref={form} method="post" action={url}>
      <input type="hidden" name="JWT" value={jwt} />
    </form>
  );
}

export function Picker({ offer: { ticket, exercises, timezone, acceptsSeveral } }: { offer: Offer }) {
  const [chosen, setChosen] = useState(exercises.length === 1 ? exercises.map(({ name }) => name) : []);
  const [choice, setChoice] = useState<Choice>();
  const { busy, error, run } = useTask();
  const toggle = (name: string, isOn: boolean): void =>
    setChosen([...(acceptsSeveral ? chosen.filter((each) => each !== name) : []), ...(isOn ? [name] : [])]);
  const send = (names: string[]): Promise<void> =>
    run(async () => setChoice(await request<Choice>("POST", "/lti/choose", { ticket, exercises: names })));
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (chosen.length > 0) void send(exercises.map(({ name }) => name).filter((name) => chosen.includes(name)));
  };
  if (choice) return <Return {...choice} />;
  return (
    <main class="gate lti picker">
      <h1>{acceptsSeveral ? "Choose exercises" : "Choose an exercise"}</h1>
      <form onSubmit={submit}>
        {exercises.map(({ name, title, possible, opens, due }) => (
          <label key={name}>
            <input
              type={acceptsSeveral ? "checkbox" : "radio"}
              name="exercise"
              checked={chosen.includes(name)}
              onChange={(event) => toggle(name, event.currentTarget.checked)}
            />
            <strong>{title}</strong>
            <span class="muted">
              {[
                name,
                counted(possible, "point"),
                opens && `opens ${timeIn(timezone, opens)}`,
                due && `due ${timeIn(timezone, due)}`,
              ]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </label>
        ))}
        {exercises.some(({ opens, due }) => opens ?? due) && <p class="muted">Times are in {timezone}.</p>}
        {window === top && (
          <p class="muted">
            If the LMS does not take the choice from this tab, give its activity the custom parameter exercise=
            {chosen[0] ?? "NAME"}.
          </p>
        )}
        <Problem text={error} />
        <div class="choices">
          <button type="button" aria-disabled={busy} onClick={() => send([])}>
            Cancel
          </button>
          <button type="submit" class="primary" aria-disabled={busy || chosen.length === 0}>
            Add to the course
          </button>
        </div>
      </form>
    </main>
  );
}
