import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../../common/errors.js";
import type { Joined } from "../../people/join-link.js";
import type { Session } from "../../server/http/api.js";
import type { Invitation } from "../../server/http/join-routes.js";
import { Button, Field, Form, type Typed, VERBATIM } from "../shared/controls.js";
import { CopyField } from "../shared/copy-field.js";
import { SignedOut } from "../shared/gate.js";
import { request, useTask } from "../shared/http.js";
import { Problem } from "../shared/notice.js";
import { follow, presentSession, session, signIn } from "../shared/sign-in.js";
import { SignOut } from "../shared/sign-out.js";
import { t } from "../shared/words.js";
import "../shared/base.css";
import "./join.css";
import { render } from "preact";
import { speakPreferred } from "../shared/language.js";

const attempt = [...crypto.getRandomValues(new Uint8Array(16))]
  .map((byte) => byte.toString(16).padStart(2, "0"))
  .join("");

function SignedIn({ present }: { present?: Session }) {
  return present ? (
    <p class="notice">
      {t("This browser is signed in as {id}. If that is you, you have joined already:", { id: present.id ?? "" })}{" "}
      <a href="/">{t("open your lab")}</a>
    </p>
  ) : null;
}

function Welcome({ joined: { id, name, link, ssh, token } }: { joined: Joined }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <main class="gate join">
      <h1 ref={heading} tabIndex={-1}>
        {t("You have joined, {name}", { name })}
      </h1>
      <p>{t("Your id is {id}, and this browser is signed in.", { id })}</p>
      <p class="notice">
        {t(
          "Keep these now, in a password manager or a private note. They are shown only once, and whoever has them can work as you. If you lose them, ask your instructor for a new login.",
        )}
      </p>
      <CopyField label={t("Your personal link, for any browser")} value={link} />
      <CopyField label={t("Your ssh line, for a terminal")} value={ssh} />
      <CopyField label={t("Your token, which is the password for ssh")} value={token} />
      <p class="row">
        <a class="grow" href="/" target="_blank" rel="noopener">
          {t("Open your lab in a new tab")}
        </a>
        <SignOut />
      </p>
    </main>
  );
}

function Page({ secret, invitation, present }: { secret: string; invitation: Invitation; present?: Session }) {
  const [joined, setJoined] = useState<Joined>();
  const { busy, error, run } = useTask();
  if (joined) return session.value ? <Welcome joined={joined} /> : <SignedOut page="learner" />;
  const join = (typed: Typed): Promise<void> =>
    run(async () => {
      const answer = await request<Joined>("POST", "/api/join", { secret, attempt, ...typed });
      const begun = await signIn("learner", answer.token);
      follow("learner", begun);
      // Entering the address that a tab already has loads nothing, and would show the next person this login.
      history.replaceState({ secret }, "", location.pathname);
      setJoined(answer);
    });
  return (
    <main class="gate join">
      <h1>{t("Join {title}", { title: invitation.title })}</h1>
      {invitation.section && <p>{t("Section: {section}", { section: invitation.section })}</p>}
      <SignedIn present={present} />
      <Form onSubmit={join}>
        <Field label={t("Your name")} name="name" required maxLength={200} autocomplete="name" />
        <Field
          label={t("Your id or email address")}
          name="id"
          required
          maxLength={100}
          autocomplete="username"
          {...VERBATIM}
          aria-describedby="about-id"
        />
        <p id="about-id" class="muted">
          {t("Give the one by which your instructor knows you. Your points go by it, and it cannot be changed.")}
        </p>
        <Problem text={error} />
        <Button text={t("Join")} type="submit" class="primary" busy={busy} />
      </Form>
    </main>
  );
}

// A link pasted over an open page changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());

speakPreferred();
const secret: string = location.hash.slice(1) || (history.state?.secret ?? "");
const present = await presentSession("learner").catch(() => undefined);
const content = await request<Invitation>("POST", "/api/join/look", { secret }).then(
  (invitation) => <Page secret={secret} invitation={invitation} present={present} />,
  (error) => (
    <main class="gate join">
      <h1>{t("You cannot join by this link")}</h1>
      <p>{messageOf(error)}</p>
      <SignedIn present={present} />
    </main>
  ),
);
render(content, document.getElementById("app") as HTMLElement);
