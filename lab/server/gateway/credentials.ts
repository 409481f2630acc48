import ssh2 from "ssh2";
import type { Course } from "../../model/course.js";
import { splitPodName } from "../../model/pod-names.js";
import { holderOf, keyOf } from "../../people/access.js";
import { hashOf } from "../../store/tokens.js";

export interface Pass {
  id: string;
  /** False once the learner is revoked or removed, or the key is gone from the roster. */
  isValid(): boolean;
}

/** `offered`: the client has only asked whether this key would do, and has yet to prove that it holds it. */
export function checkCredentials(course: Course, auth: ssh2.AuthContext): Pass | "offered" | undefined {
  const member = splitPodName(course, auth.username)?.member;
  if (!member || member.role === "ta") return undefined;
  const { id } = member;
  if (auth.method === "password") {
    const hash = hashOf(auth.password.trim());
    const isValid = (): boolean => holderOf(course, hash) === id;
    return isValid() ? { id, isValid } : undefined;
  }
  const rosterKey = keyOf(course, id);
  if (auth.method !== "publickey" || !rosterKey) return undefined;
  const key = ssh2.utils.parseKey(rosterKey);
  if (key instanceof Error || !key.getPublicSSH().equals(auth.key.data)) return undefined;
  if (!auth.signature || !auth.blob) return "offered";
  const proven = key.verify(auth.blob, auth.signature, auth.hashAlgo) === true;
  return proven ? { id, isValid: () => keyOf(course, id) === rosterKey } : undefined;
}
