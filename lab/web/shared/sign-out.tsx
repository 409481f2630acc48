import { Button } from "./controls.js";
import { session, signOut } from "./sign-in.js";
import { t } from "./words.js";

/** It only peeks, since a component that follows a signal is not drawn again for a change of language. */
export function SignOut() {
  return session.peek()?.maySignOut ? <Button text={t("Sign out")} onClick={signOut} /> : null;
}
