// Every request that the server makes to an LMS.
import LinkHeader from "http-link-header";
import { z } from "zod";
import { messageOf, SystemError } from "../../common/errors.js";
import { decode, oneLine, shorten } from "../../common/text.js";
import { VERSION } from "../installation.js";
import { originOf } from "./sites.js";

const TIMEOUT_MS = 20_000;
const MAX_REPLY_BYTES = 16 << 20;
const MAX_PAGES = 500;
const MAX_QUOTED_LENGTH = 300;
const TRY_LATER = [408, 425, 429];

/** The LMS is down or busy, or will not let lab in at all. */
export class Outage extends SystemError {
  retryAfterMs = 0;
  /** Absent if it gave no answer. */
  status?: number;
}

/** This request was turned down, and others may not be. */
export class Refused extends SystemError {
  /** Absent if lab itself would not make it. */
  status?: number;
}

/** The gradebook has nowhere to put an exercise's scores. */
export class NoColumn extends Refused {}

/** Moodle answers 500 for a locked column, as it does when it is broken. */
export const isServerError = (error: unknown): error is Outage => error instanceof Outage && error.status === 500;

export interface Reply {
  url: string;
  text: string;
  headers: Headers;
}

export type Call = Pick<RequestInit, "method" | "body"> & { headers?: Record<string, string> };

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw new Error(`its reply is over ${MAX_REPLY_BYTES >> 20} MB`);
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks));
}

function failureOf({ status, statusText, headers }: Response, site: string, text: string): Outage | Refused {
  const words = headers.get("Content-Type")?.includes("html") ? "" : shorten(oneLine(text), MAX_QUOTED_LENGTH);
  const cause = `${site} answered ${oneLine(`${status} ${statusText}`)}${words ? `: ${words}` : ""}.`;
  // Canvas says 403 when it throttles.
  if (status >= 500 || TRY_LATER.includes(status) || /rate limit/i.test(words)) {
    const retryAfterMs = 1000 * Number(headers.get("Retry-After")) || 0;
    return Object.assign(new Outage(cause, "Wait for the LMS, or tell its administrator."), { retryAfterMs, status });
  }
  const fix = status < 400 ? "Register the address that it redirects to." : "Check the tool's settings in the LMS.";
  return Object.assign(new Refused(cause, fix), { status });
}

/** Only to these sites, and so it follows no redirect. */
export async function call(sites: string[], url: string, request: Call = {}): Promise<Reply> {
  const site = originOf(url);
  if (!sites.includes(site))
    throw new Refused(
      `The LMS gave an address at ${oneLine(site)}, which is not one of its registered sites.`,
      "If that site is the LMS's, register the LMS again with it added as --site.",
    );
  const exchange = async (): Promise<[Response, string]> => {
    const response = await fetch(url, {
      ...request,
      headers: { "User-Agent": `lab/${VERSION}`, Accept: "application/json", ...request.headers },
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return [response, await textOf(response)];
  };
  const [response, text] = await exchange().catch((error) => {
    throw new Outage(
      `${site} does not answer: ${oneLine(messageOf(error.cause ?? error)).replace(/\.$/, "") || error.cause?.code}.`,
      "Check that it is up, and that this machine can reach it.",
    );
  });
  if (!response.ok) throw failureOf(response, site, text);
  return { url, text, headers: response.headers };
}

export function read<Schema extends z.ZodType>({ url, text }: Reply, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const fault = error instanceof z.ZodError ? oneLine(z.prettifyError(error)) : "it is not JSON";
    throw new Refused(
      `The reply of ${originOf(url)} is not what LTI has there: ${shorten(fault, MAX_QUOTED_LENGTH)}.`,
      "Check the addresses with which the LMS is registered.",
    );
  }
}

/** Follows each reply's link to the next page. It gives all of them, or fails. */
export async function allPages(first: string, get: (url: string) => Promise<Reply>): Promise<Reply[]> {
  const pages: Reply[] = [];
  for (let url: string | undefined = first; url !== undefined; ) {
    if (pages.length === MAX_PAGES)
      throw new Refused(`A list at ${originOf(first)} has over ${MAX_PAGES} pages.`, "Tell the LMS's administrator.");
    const page: Reply = await get(url);
    pages.push(page);
    const [next] = LinkHeader.parse(page.headers.get("Link") ?? "").rel("next");
    url = next && new URL(next.uri, page.url).href;
  }
  return pages;
}
