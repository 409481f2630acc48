import type { ContentfulStatusCode } from "hono/utils/http-status";
import { InputError, problemOf } from "../../../common/errors.js";
import type { Refusal } from "./api.js";

export class HttpError extends InputError {
  constructor(
    readonly status: ContentfulStatusCode,
    cause: string,
    fix: string,
  ) {
    super(cause, fix);
  }
}

export function refusalFor(error: unknown): { status: ContentfulStatusCode; body: Refusal } {
  return {
    status: error instanceof HttpError ? error.status : error instanceof InputError ? 400 : 503,
    body: problemOf(error),
  };
}
