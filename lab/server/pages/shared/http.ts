import type { Refusal } from "../../http/api.js";

export class Refused extends Error {
  constructor(
    readonly status: number,
    { message, fix }: Pick<Refusal, "message" | "fix">,
  ) {
    super(`${message} ${fix}`);
  }
}

const UNREACHABLE = { message: "The server does not answer.", fix: "Try again in a moment." };

export const isRefused = (error: unknown, status: number): boolean =>
  error instanceof Refused && error.status === status;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export async function send(method: string, url: string, body?: object): Promise<Response> {
  const content = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, { method, ...content }).catch(() => {
    throw new Refused(0, UNREACHABLE);
  });
  if (!response.ok) throw new Refused(response.status, await response.json().catch(() => UNREACHABLE));
  return response;
}

export async function request<Answer>(method: string, url: string, body?: object): Promise<Answer> {
  return (await send(method, url, body)).json();
}

export function podUrl(id: string, route: string, query?: Record<string, string>): string {
  return `/api/pods/${encodeURIComponent(id)}/${route}${query ? `?${new URLSearchParams(query)}` : ""}`;
}
