import "../shared/base.css";
import "./lti.css";
import { render } from "preact";
import type { LtiView } from "../../server/http/lti-routes.js";
import { Button } from "../shared/controls.js";
import { speakPreferred } from "../shared/language.js";
import { NewTab } from "../shared/new-tab.js";
import { t } from "../shared/words.js";
import { Picker } from "./picker.js";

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
          <p>Turn it on in the LMS. The first course from which an instructor opens it is linked to the class.</p>
          <Button text="Finish" class="primary" onClick={finish} />
        </main>
      );
    case "offer":
      return <Picker offer={view} />;
  }
}

const root = document.getElementById("app") as HTMLElement;
const view: LtiView = JSON.parse(root.dataset.view ?? "");
// What only staff see is in English, as the board is.
speakPreferred(view.kind === "offer" || view.kind === "registered" ? ["en"] : undefined);
render(<Page view={view} />, root);
