// The addresses of an LMS that an instructor gives.
import { InputError } from "../../common/errors.js";
import { isLoopback } from "../../common/loopback.js";
import { oneLine } from "../../common/text.js";

/** A URL's host may hold characters, such as * and ;, that mean more in a content security policy. */
const HOST = /^([a-z0-9_.-]+|\[[0-9a-f:.]+\])$/;

export const originOf = (address: string): string => (URL.canParse(address) ? new URL(address).origin : "null");

export function requireSafeUrl(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || !HOST.test(url.hostname) || url.username || url.password)
    throw new InputError(`${oneLine(address)} is no address of an LMS.`, "Give one like https://lms.example.org/path.");
  if (url.protocol === "http:" && !isLoopback(url.hostname))
    throw new InputError(
      `${url.origin} is plain HTTP, which is only for this machine's loopback.`,
      "Give its https address.",
    );
  return url;
}

export const sitesOf = (addresses: string[]): string[] => [
  ...new Set(addresses.map((each) => requireSafeUrl(each).origin)),
];
