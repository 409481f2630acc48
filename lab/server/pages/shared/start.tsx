import { type ComponentChild, render } from "preact";
import type { Role, Session } from "../../http/api.js";
import { messageOf, Refused, request } from "./http.js";

async function signIn(role: Role): Promise<Session> {
  const token = location.hash.slice(1);
  if (!token) return request("GET", `/api/session/${role}`);
  const session = await request<Session>("POST", "/api/login", { role, token });
  history.replaceState(null, "", location.pathname);
  return session;
}

export async function start(role: Role, page: (session: Session) => ComponentChild): Promise<void> {
  // A link pasted over an open page changes only the fragment, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  const content = await signIn(role).then(page, (error) => (
    <main class="gate">
      <h1>
        {error instanceof Refused && error.status === 401 ? "This page needs your link" : "This page cannot open"}
      </h1>
      <p>{messageOf(error)}</p>
    </main>
  ));
  render(content, document.getElementById("app") as HTMLElement);
}
