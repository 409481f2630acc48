// Which headers pass between a browser and a learner's server, and what lab adds. Any other header is dropped.

import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import { PREVIEW_SANDBOX } from "../../../common/port.js";

/** Not every `X-` header, since a proxy in front of lab may put its own credentials in one. */
const TO_SERVER = [
  "accept",
  "accept-language",
  "content-type",
  "last-event-id",
  "range",
  "user-agent",
  "x-csrf-token",
  "x-csrftoken",
  "x-requested-with",
];
const TO_BROWSER = ["accept-ranges", "content-encoding", "content-language", "content-range", "content-type"];

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

const only = (names: string[], headers: IncomingHttpHeaders): OutgoingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => names.includes(name)));

export function headersToServer(headers: IncomingHttpHeaders, origin: string, cookie: string): OutgoingHttpHeaders {
  return {
    ...only(TO_SERVER, headers),
    host: new URL(origin).host,
    ...(headers.origin && { origin }),
    ...(cookie && { cookie }),
  };
}

export const headersToBrowser = (headers: IncomingHttpHeaders): OutgoingHttpHeaders => only(TO_BROWSER, headers);

/** For every answer. `source` is the preview's own address, as a content security policy names it. */
export function confinement(source: string): Record<string, string> {
  const policy = [
    `sandbox ${PREVIEW_SANDBOX}`,
    `default-src ${source} data: blob: 'unsafe-inline' 'unsafe-eval'`,
    `form-action ${source}`,
  ];
  return {
    "content-security-policy": policy.join("; "),
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    // A sandboxed page has the origin `null`, so even its own server is another origin to it.
    "access-control-allow-origin": "null",
    "access-control-allow-credentials": "true",
  };
}

export function preflightAnswer(headers: IncomingHttpHeaders): OutgoingHttpHeaders {
  return {
    "access-control-allow-methods": METHODS.join(", "),
    "access-control-allow-headers": headers["access-control-request-headers"] ?? "",
  };
}
