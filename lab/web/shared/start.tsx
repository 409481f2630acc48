import { type ComponentChild, render } from "preact";
import { messageOf } from "../../../common/errors.js";
import type { Role, Session } from "../../server/http/api.js";
import { Gate, SignedOut } from "./gate.js";
import { isRefused } from "./http.js";
import { NewTab } from "./new-tab.js";
import { follow, framed, presentSession, session, signIn } from "./sign-in.js";
import { storage } from "./storage.js";
import { t } from "./words.js";

/** The token leaves the address at once, even if it then fails, so that Back and reload sign nobody in. */
function takeToken(): string {
  const token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  return token;
}

export async function start(
  role: Role,
  page: (session: Session) => ComponentChild | Promise<ComponentChild>,
): Promise<void> {
  // A link pasted over an open page changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  const root = document.getElementById("app") as HTMLElement;
  // Without storage, unsaved text would not survive a reload.
  if (framed && !storage()) return render(<NewTab url={location.href} />, root);
  try {
    const token = takeToken();
    const first = await (token ? signIn(role, token) : presentSession(role));
    follow(role, first);
    const content = await page(first);
    session.subscribe((present) => render(present ? content : <SignedOut page={role} />, root));
  } catch (error) {
    const title = isRefused(error, 401) ? t("This page needs your link") : t("This page cannot open");
    render(
      <Gate role={role} title={title}>
        <p>{messageOf(error)}</p>
      </Gate>,
      root,
    );
  }
}
