// Who may do what. The doors find out who is asking, and leave the rest to this.
import { shellWord } from "../../common/shell-word.js";
import type { Classroom } from "./class/classroom.js";
import { CLASS } from "./events.js";

/** Holds the instructor's tokens. No learner's id can start with a colon. */
export const INSTRUCTOR = ":instructor";

/** A learner reaches their own pod. The instructor may look at any, but not type or save in it. */
export function mayUsePod(holder: string, id: string, use: "look" | "work"): boolean {
  return holder === id || (holder === INSTRUCTOR && use === "look");
}

/** A learner's id or INSTRUCTOR, by a token's hash. */
export function holderOf(classroom: Classroom, hash: string): string | undefined {
  const holder = classroom.tokens.holderOf(hash);
  return holder === undefined || classroom.find(holder)?.revokedAt ? undefined : holder;
}

/** The public key with which this learner may log in. */
export function keyOf(classroom: Classroom, id: string): string | undefined {
  const member = classroom.find(id);
  return member && !member.revokedAt ? member.key || undefined : undefined;
}

/** Ends every token, link and open session of these holders. A learner then stays out, also with a key, until admitted. */
export function revoke(classroom: Classroom, holders: string[]): void {
  const { app } = classroom;
  app.classDatabase.transaction(() => {
    for (const holder of holders) {
      classroom.tokens.revoke(holder);
      classroom.setRevoked(holder, app.clock().toISOString());
    }
  });
  app.events.publish(CLASS);
}

/** Lets revoked learners in again. Their old tokens stay ended. */
export function admit(classroom: Classroom, ids: string[]): void {
  classroom.app.classDatabase.transaction(() => {
    for (const id of ids) classroom.setRevoked(id, null);
  });
  classroom.app.events.publish(CLASS);
}

export interface Login {
  ssh: string;
  token: string;
  link: string;
}

/** Only hashes are stored, so each call issues a new token. A revoked learner gets none. */
export function issueLogin(classroom: Classroom, id: string): Login | undefined {
  if (classroom.named(id).revokedAt) return undefined;
  const { host, sshPort, url } = classroom.settings.address;
  const token = classroom.tokens.issue(id);
  return { ssh: `ssh -p ${sshPort} ${shellWord(`${id}@${host}`)}`, token, link: `${url}/#${token}` };
}
