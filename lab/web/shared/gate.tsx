// What a page shows while it is nobody's.

import type { ComponentChildren } from "preact";
import type { Role } from "../../server/http/api.js";
import { Button, Field, Form, type Typed } from "./controls.js";
import { useTitle } from "./hooks.js";
import { useTask } from "./http.js";
import { Problem } from "./notice.js";
import { framed, isSigningOut, signIn } from "./sign-in.js";
import { t } from "./words.js";

const PAGES: Record<Role, string> = { learner: "/", instructor: "/board" };

/** A link that is pasted here, unlike one that is opened, stays out of the browser's history. */
function LinkForm({ role }: { role: Role }) {
  const { busy, error, run } = useTask();
  const enter = ({ link = "" }: Typed): Promise<void> =>
    run(async () => {
      const [start = "", token] = link.trim().split("#");
      const linked = start.includes(PAGES.instructor) ? "instructor" : "learner";
      const chosen = token === undefined ? role : linked;
      await signIn(chosen, token ?? start);
      location.replace(location.pathname === PAGES[chosen] ? location.pathname + location.search : PAGES[chosen]);
    });
  return (
    <Form class="link-form" onSubmit={enter}>
      <Field label={t("Your link or token")} name="link" type="password" required maxLength={400} autocomplete="off" />
      <p class="muted">
        {t("On a shared computer, paste it here. A link that you open stays in the browser's history.")}
      </p>
      <Problem text={error} />
      <Button text={t("Sign in")} type="submit" class="primary" busy={busy} />
    </Form>
  );
}

export function Gate({ role, title, children }: { role: Role; title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <main class="gate">
      <h1>{title}</h1>
      {children}
      {!framed && <LinkForm role={role} />}
    </main>
  );
}

export function SignedOut({ page: role }: { page: Role }) {
  if (isSigningOut.value)
    return (
      <Gate role={role} title={t("Signing out…")}>
        <p>{t("If the server does not answer, this browser signs out as soon as it does.")}</p>
      </Gate>
    );
  return (
    <Gate role={role} title={t("You are signed out")}>
      <p>
        {role === "learner"
          ? t(
              "You signed out, someone else signed in here, or your link has ended. Unsaved text comes back when you sign in here again.",
            )
          : "You signed out, someone else signed in here, the board was left idle, or your link has ended."}
      </p>
      <p>{t("To go on, open your link again, or the activity in your LMS.")}</p>
    </Gate>
  );
}
