import { useEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../../common/text.js";
import type { Choice, Offer } from "../../lti/deep-linking.js";
import { Button, Form } from "../shared/controls.js";
import { request, useTask } from "../shared/http.js";
import { Problem } from "../shared/notice.js";
import { timeIn } from "../shared/time.js";
import "../shared/base.css";
import "./lti.css";
import { render } from "preact";
import type { LtiView } from "../../server/http/lti-routes.js";
import { speakPreferred } from "../shared/language.js";
import { NewTab } from "../shared/new-tab.js";
import { t } from "../shared/words.js";

function Return({ url, jwt }: Choice) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.submit(), []);
  return (
    <form ref={form} method="post" action={url}>
      <input type="hidden" name="JWT" value={jwt} />
    </form>
  );
}

function termsOf({ name, possible, opens, due }: Offer["exercises"][number], zone?: string): string {
  const dates = [opens && `opens ${timeIn(zone, opens)}`, due && `due ${timeIn(zone, due)}`];
  return [name, counted(possible, "point"), ...dates].filter(Boolean).join(" · ");
}

function Picker({ offer: { ticket, exercises, timezone, acceptsSeveral } }: { offer: Offer }) {
  const [chosen, setChosen] = useState(exercises.length === 1 ? exercises.map(({ name }) => name) : []);
  const [choice, setChoice] = useState<Choice>();
  const { busy, error, run } = useTask();
  const toggle = (name: string, isOn: boolean): void =>
    setChosen([...(acceptsSeveral ? chosen.filter((each) => each !== name) : []), ...(isOn ? [name] : [])]);
  const send = (names: string[]): Promise<void> =>
    run(async () => setChoice(await request<Choice>("POST", "/lti/choose", { ticket, exercises: names })));
  const submit = (): void => {
    if (chosen.length > 0) void send(exercises.map(({ name }) => name).filter((name) => chosen.includes(name)));
  };
  if (choice) return <Return {...choice} />;
  return (
    <main class="gate lti picker">
      <h1>{acceptsSeveral ? "Choose exercises" : "Choose an exercise"}</h1>
      <Form onSubmit={submit}>
        {exercises.map((exercise) => (
          <label key={exercise.name}>
            <input
              type={acceptsSeveral ? "checkbox" : "radio"}
              name="exercise"
              checked={chosen.includes(exercise.name)}
              onChange={(event) => toggle(exercise.name, event.currentTarget.checked)}
            />
            <strong>{exercise.title}</strong>
            <span class="muted">{termsOf(exercise, timezone)}</span>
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
        <div class="choices wrap">
          <Button text="Cancel" busy={busy} onClick={() => send([])} />
          <Button text="Add to the course" type="submit" class="primary" busy={busy || chosen.length === 0} />
        </div>
      </Form>
    </main>
  );
}

function UnknownTeacher({ url, command, doubt }: Extract<LtiView, { kind: "unknown-teacher" }>) {
  return (
    <main class="gate lti">
      <h1>You have a TA's rights for now</h1>
      <p>The LMS has not said whether you are an instructor or a non-editing teacher. {doubt}</p>
      <p>
        The instructor who runs this lab can say so in their board's LMS view, or with <code>{command}</code>. Then open
        lab from the course again.
      </p>
      <p>
        <a href={url}>Open the board as a TA</a>
      </p>
    </main>
  );
}

const finish = (): void => (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");

function Page({ view }: { view: LtiView }) {
  switch (view.kind) {
    case "refusal":
      return (
        <main class="gate lti">
          <h1>{t("This page cannot open")}</h1>
          <p>{view.message}</p>
          <p>{view.fix}</p>
        </main>
      );
    case "new-tab":
      return <NewTab url={view.url} />;
    case "registered":
      return (
        <main class="gate lti">
          <h1>lab is registered with {view.issuer}</h1>
          <p>
            Turn it on in the LMS. In Moodle, also edit the tool: choose "Show in activity chooser and as a
            preconfigured tool", or no teacher is offered it, and "New window" as its launch container.
          </p>
          <p>
            {view.courseId
              ? `Only the course ${view.courseId} gets in.`
              : "No course gets in until the instructor has opened lab from theirs, and approved it on the board."}
          </p>
          <Button text="Finish" class="primary" onClick={finish} />
        </main>
      );
    case "unknown-teacher":
      return <UnknownTeacher {...view} />;
    case "offer":
      return <Picker offer={view} />;
  }
}

const root = document.getElementById("app") as HTMLElement;
const view: LtiView = JSON.parse(root.dataset.view ?? "");
// What only staff see is in English, as the board is.
speakPreferred(view.kind === "refusal" || view.kind === "new-tab" ? undefined : ["en"]);
render(<Page view={view} />, root);
