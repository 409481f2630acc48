import "../shared/base.css";
import "./join.css";
import { render } from "preact";
import type { Session } from "../../server/http/api.js";
import type { Invitation } from "../../server/http/join-routes.js";
import { messageOf, request } from "../shared/http.js";
import { speakPreferred } from "../shared/language.js";
import { t } from "../shared/words.js";
import { Page, SignedIn } from "./page.js";

// A link pasted over an open page changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());

speakPreferred();
const secret = location.hash.slice(1);
const session = await request<Session>("GET", "/api/session/learner").catch(() => undefined);
const content = await request<Invitation>("POST", "/api/join/look", { secret }).then(
  (invitation) => <Page secret={secret} invitation={invitation} session={session} />,
  (error) => (
    <main class="gate join">
      <h1>{t("You cannot join by this link")}</h1>
      <p>{messageOf(error)}</p>
      <SignedIn session={session} />
    </main>
  ),
);
render(content, document.getElementById("app") as HTMLElement);
