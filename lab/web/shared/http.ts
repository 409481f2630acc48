import type { Refusal } from "../../server/http/api.js";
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

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export async function send(method: string, url: string, body?: object): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = { ...languageHeader(), ...(isJson && { "Content-Type": "application/json" }) };
  const response = await fetch(url, {
    method,
    headers,
    body: isJson ? JSON.stringify(body) : (body as Blob | undefined),
  }).catch(() => {
    throw new Refused(0, unreachable());
  });
  if (!response.ok) throw new Refused(response.status, await response.json().catch(unreachable));
  return response;
}

export async function request<Answer>(method: string, url: string, body?: object): Promise<Answer> {
  return (await send(method, url, body)).json();
}

const KEEP_DOWNLOAD_MS = 60_000;

/** Hands an answer to the browser as a download. */
export async function saveAs(name: string, response: Response): Promise<void> {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(await response.blob()),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_DOWNLOAD_MS);
}

export function podUrl(id: string, route: string, query?: Record<string, string>): string {
  return `/api/pods/${encodeURIComponent(id)}/${route}${query ? `?${new URLSearchParams(query)}` : ""}`;
}
