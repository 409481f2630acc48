import { type ComponentChild, render } from "preact";
import { messageOf } from "../../../common/errors.js";
import type { Role, Session } from "../../server/http/api.js";
import { isRefused, request } from "./http.js";
import { NewTab } from "./new-tab.js";
import { storage } from "./storage.js";
import { t } from "./words.js";

const framed = window !== top;

async function signIn(role: Role): Promise<Session> {
  const token = location.hash.slice(1);
  if (!token) return request("GET", `/api/session/${role}`);
  const session = await request<Session>("POST", "/api/login", { role, token, framed });
  history.replaceState(null, "", location.pathname + location.search);
  return session;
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
  const content = await signIn(role).then(page, (error) => (
    <main class="gate">
      <h1>{isRefused(error, 401) ? t("This page needs your link") : t("This page cannot open")}</h1>
      <p>{messageOf(error)}</p>
    </main>
  ));
  render(content, root);
}
