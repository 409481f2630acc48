import type { ContentfulStatusCode } from "hono/utils/http-status";
import { InputError, problemOf } from "../../../common/errors.js";
import { type Language, type Text, t } from "../../../common/language/message.js";
import { Forbidden } from "../../people/access.js";
import { Taken } from "../../workspace/file-changes.js";
import type { Refusal } from "./api.js";

export class HttpError extends InputError {
  constructor(
    readonly status: ContentfulStatusCode,
    cause: Text,
    fix: Text,
  ) {
    super(cause, fix);
  }
}

function statusOf(error: unknown): ContentfulStatusCode {
  if (error instanceof HttpError) return error.status;
  if (error instanceof Taken) return 409;
  if (error instanceof Forbidden) return 403;
  return error instanceof InputError ? 400 : 503;
}

export function refusalFor(error: unknown, language?: Language): { status: ContentfulStatusCode; body: Refusal } {
  return { status: statusOf(error), body: problemOf(error, language) };
}

export const tooOften = (cause: Text): HttpError => new HttpError(429, cause, t("Wait a minute."));
