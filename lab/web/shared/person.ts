// Every request names the person for whom the page was opened, so that none runs as whoever signs in next.

let person = "";

export function actFor(chosen: string): void {
  person = chosen;
}

export const personHeader = (): Record<string, string> => ({ "Lab-Person": person });

/** For a socket, which takes no header. */
export const withPerson = (path: string): string => `${path}${path.includes("?") ? "&" : "?"}person=${person}`;
