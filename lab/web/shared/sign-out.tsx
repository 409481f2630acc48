import { Button } from "./controls.js";
import { session, signOut } from "./sign-in.js";
import { t } from "./words.js";

export function SignOut() {
  return session.value?.maySignOut ? <Button text={t("Sign out")} onClick={signOut} /> : null;
}
