import { codeOf, InputError, LabError, messageOf, SystemError } from "../../../common/errors.js";

export function statusOf(error: unknown): number | undefined {
  return (error as { statusCode?: number } | undefined)?.statusCode;
}

/** For `.catch`: treats these HTTP statuses as "nothing to do". */
export function ignoring(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!statuses.includes(statusOf(error) ?? 0)) throw error;
    return undefined;
  };
}

/** For `.catch`: `purpose` completes "could not". */
export function explaining(purpose: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof LabError) throw error;
    const reason = messageOf(error)
      .replace(/^\(HTTP code \d+\) .*? - /, "")
      .trim();
    const port = /127\.0\.0\.1:(\d+).*(address already in use|port is already allocated)/.exec(reason)?.[1];
    if (port)
      throw new InputError(
        `Port ${port} of 127.0.0.1 is in use.`,
        "Stop what is using it, or choose another with `lab up --port N`.",
        { cause: error },
      );
    const gone = ["ECONNREFUSED", "ENOENT", "ECONNRESET", "EPIPE"].includes(codeOf(error) ?? "");
    throw new SystemError(
      `The engine could not ${purpose}: ${gone ? "it stopped answering" : reason}.`,
      "Run `lab doctor`, then try again.",
      { cause: error },
    );
  };
}
