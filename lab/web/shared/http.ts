// Asking the server, by a call or by a hook.
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../../common/errors.js";
import type { Refusal } from "../../server/http/api.js";
import { personHeader } from "./person.js";
import { languageHeader, t } from "./words.js";

export class Refused extends Error {
  constructor(
    readonly status: number,
    { message, fix }: Pick<Refusal, "message" | "fix">,
  ) {
    super(`${message} ${fix}`);
  }
}

const unreachable = () => ({ message: t("The server does not answer."), fix: t("Try again in a moment.") });

export const isRefused = (error: unknown, status: number): boolean =>
  error instanceof Refused && error.status === status;

export async function send(method: string, url: string, body?: object): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = { ...languageHeader(), ...personHeader(), ...(isJson && { "Content-Type": "application/json" }) };
  const call = () => fetch(url, { method, headers, body: isJson ? JSON.stringify(body) : (body as Blob | undefined) });
  // Chromium drops waiting requests when a network interface appears, as one does for each machine that starts.
  const response = await (method === "GET" ? call().catch(call) : call()).catch(() => {
    throw new Refused(0, unreachable());
  });
  if (!response.ok) throw new Refused(response.status, await response.json().catch(unreachable));
  return response;
}

export async function request<Answer>(method: string, url: string, body?: object): Promise<Answer> {
  return (await send(method, url, body)).json();
}

const KEEP_DOWNLOAD_MS = 60_000;

export const startDownload = (href: string, name = ""): void =>
  Object.assign(document.createElement("a"), { href, download: name }).click();

/** Hands an answer to the browser as a download. */
export async function saveAs(name: string, response: Response): Promise<void> {
  const url = URL.createObjectURL(await response.blob());
  startDownload(url, name);
  setTimeout(() => URL.revokeObjectURL(url), KEEP_DOWNLOAD_MS);
}

export function podUrl(id: string, route: string, query?: Record<string, string>): string {
  return `/api/pods/${encodeURIComponent(id)}/${route}${query ? `?${new URLSearchParams(query)}` : ""}`;
}

/** A file as it is, and a folder as a tar.gz. The empty path is the whole workspace. */
export async function download(id: string, path: string, snapshot?: string): Promise<void> {
  const response = await send("GET", podUrl(id, "download", { path, ...(snapshot && { snapshot }) }));
  await saveAs(decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? ""), response);
}

export interface Fetched<Value> {
  value?: Value;
  error?: string;
  reload(): void;
}

/** Reads `url`, if there is one, and again whenever `revision` changes. The last answer stays while the next is on its way. */
export function useFetched<Value>(url: string | undefined, revision?: unknown): Fetched<Value> {
  const [answer, setAnswer] = useState<{ url: string; value?: Value; error?: string }>();
  const latest = useRef<Promise<Value>>(null);
  const reload = (): void => {
    if (!url) return;
    const asked = request<Value>("GET", url);
    latest.current = asked;
    asked.then(
      (value) => latest.current === asked && setAnswer({ url, value }),
      (error) =>
        latest.current === asked &&
        setAnswer((before) => ({ ...(before?.url === url && before), url, error: messageOf(error) })),
    );
  };
  useEffect(reload, [url, revision]);
  return { ...(answer?.url === url && answer), reload };
}

/** Tracks work that a button starts. Its error goes when `circumstances` change, since its cause may have. */
export function useTask(circumstances?: unknown) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  useEffect(() => setError(undefined), [circumstances]);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    await work().catch((failure) => setError(messageOf(failure)));
    setBusy(false);
  };
  return { busy, error, run };
}
