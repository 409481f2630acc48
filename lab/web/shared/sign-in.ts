// Signing this browser in and out, and finding out when that has happened elsewhere.

import { effect, signal } from "@preact/signals";
import type { Role, Session } from "../../server/http/api.js";
import { isRefused, request } from "./http.js";
import { openSocket } from "./live.js";
import { actFor } from "./person.js";
import { storage } from "./storage.js";

/** Is set until the server has heard of a sign-out. A page cannot remove the cookie itself. */
const OWED_KEY = "lab-sign-out";
const RETRY_MS = 2000;
const TELL_USE_EVERY_MS = 60_000;

export const framed = window !== top;

/** Tells the other tabs who has signed in, or with null that they have signed out. */
const otherTabs = new BroadcastChannel("lab-sign-in");

/** Of the person for whom this page was opened, for as long as they are signed in. */
export const session = signal<Session>();

/** They have signed out, and the server has yet to answer. */
export const isSigningOut = signal(false);

const isDenied = (error: unknown): boolean => isRefused(error, 401) || isRefused(error, 403);

async function finishSignOut(): Promise<void> {
  if (!storage()?.getItem(OWED_KEY)) return;
  await request("POST", "/api/logout").catch((error) => {
    if (!isDenied(error)) throw error;
  });
  storage()?.removeItem(OWED_KEY);
}

/** The page empties at once, even if the server is away. */
export async function signOut(): Promise<void> {
  storage()?.setItem(OWED_KEY, "1");
  isSigningOut.value = true;
  session.value = undefined;
  otherTabs.postMessage(null);
  while (await finishSignOut().catch(() => "failed")) await new Promise((retry) => setTimeout(retry, RETRY_MS));
  isSigningOut.value = false;
}

/** By the browser's cookie. */
export async function presentSession(role: Role): Promise<Session> {
  await finishSignOut();
  return request("GET", `/api/session/${role}`);
}

export async function signIn(role: Role, token: string): Promise<Session> {
  const begun = await request<Session>("POST", "/api/login", { role, token, framed });
  // It has ended any other sign-in, or else is the same person's.
  storage()?.removeItem(OWED_KEY);
  otherTabs.postMessage(begun.person);
  return begun;
}

/** Staff who do nothing are signed out. */
function tellOfUse(): void {
  let toldAtMs = 0;
  const tell = (): void => {
    if (!session.value || Date.now() - toldAtMs < TELL_USE_EVERY_MS) return;
    toldAtMs = Date.now();
    request("POST", "/api/session/use").catch(() => {
      toldAtMs = 0;
    });
  };
  for (const name of ["keydown", "pointerdown", "wheel"])
    addEventListener(name, tell, { capture: true, passive: true });
}

/** Sets `session`, and keeps it true. It is never anyone else's, and comes back if they sign in again. */
export function follow(role: Role, first: Session): void {
  actFor(first.person);
  session.value = first;
  if (first.role !== "learner") tellOfUse();

  const look = async (): Promise<void> => {
    try {
      const present = await presentSession(role);
      if (!isSigningOut.value) session.value ??= present;
    } catch (error) {
      if (isDenied(error)) session.value = undefined;
    }
  };
  otherTabs.onmessage = ({ data }) => {
    if (data === first.person) void look();
    else session.value = undefined;
  };
  effect(() => {
    if (!session.value) return;
    const socket = openSocket("/api/session/live");
    // A browser does not tell why a socket was refused.
    socket.onclose = look;
    return () => {
      socket.onclose = null;
      socket.close();
    };
  });

  // The Back button could otherwise bring the page back from memory, whoever presses it.
  addEventListener("pagehide", () => {
    session.value = undefined;
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
