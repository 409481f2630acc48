import ssh2 from "ssh2";
import type { Classroom } from "../../app/class/classroom.js";
import { hashOf } from "../../app/store/tokens.js";

export interface Pass {
  id: string;
  /** False once the token is revoked, or the key is gone from the roster. */
  isValid(): boolean;
}

/** `offered`: the client has only asked whether this key would do, and has yet to prove that it holds it. */
export function checkCredentials(classroom: Classroom, attempt: ssh2.AuthContext): Pass | "offered" | undefined {
  const learner = classroom.find(attempt.username);
  if (!learner) return undefined;
  const { id } = learner;
  if (attempt.method === "password") {
    const hash = hashOf(attempt.password.trim());
    const isValid = (): boolean => classroom.tokens.holderOf(hash) === id;
    return isValid() ? { id, isValid } : undefined;
  }
  if (attempt.method !== "publickey" || !learner.key) return undefined;
  const key = ssh2.utils.parseKey(learner.key);
  if (key instanceof Error || !key.getPublicSSH().equals(attempt.key.data)) return undefined;
  if (!attempt.signature || !attempt.blob) return "offered";
  const proven = key.verify(attempt.blob, attempt.signature, attempt.hashAlgo) === true;
  return proven ? { id, isValid: () => classroom.find(id)?.key === learner.key } : undefined;
}
