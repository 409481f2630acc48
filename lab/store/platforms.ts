import type { Database } from "./database.js";

/** What an LMS and lab have agreed on. */
export interface Registration {
  issuer: string;
  clientId: string;
  authUrl: string;
  tokenUrl: string;
  jwksUrl: string;
  /** The origins that the server may call, and whose pages may frame lab's. */
  sites: string[];
  deployment?: string;
}

/**
 * What is known of someone who teaches. An instructor by the list of members (`listed`), by a launch that leaves no doubt
 * (`launched`) or by the instructor's word (`promoted`). A TA by that word (`demoted`), or until more is known (`unknown`).
 */
export type TeacherStatus = "listed" | "launched" | "promoted" | "demoted" | "unknown";

/** A course from which a teacher has launched while none was bound. */
export interface CourseRequest {
  id: string;
  title: string;
  teacher: string;
  at: string;
}

/** The one course of an LMS that gets in. */
interface BoundCourse {
  id: string;
  title?: string;
  /** That of its first launch. Canvas has one for each course in which a tool is installed. */
  deployment?: string;
  /** Learners come by a link that has no column, so lab adds the columns. */
  needsColumns?: boolean;
  lineItemsUrl?: string;
  /** Those of Assignment and Grade Services that its launches offer. */
  scopes?: string[];
  membersUrl?: string;
  /** By subject. */
  teachers?: Record<string, TeacherStatus>;
}

export interface Platform extends Registration {
  key: string;
  course?: BoundCourse;
  requests?: CourseRequest[];
  /** Why no score can be sent at present. */
  outage?: { problem: string; failures: number; nextAt: string };
  /** The last look at its gradebook's columns: each one's maximum by its address, and what is wrong by exercise. */
  columns?: { nextAt?: string; maxima?: Record<string, number>; problems?: Record<string, string> };
  roster?: { readAt?: string; problem?: string; nextAt?: string };
}

export interface Invitation {
  sites: string[];
  courseId?: string;
}

/** As RFC 7396 has it: objects are merged, and null removes. */
type Patch<Value> = { [Key in keyof Value]?: Patch<NonNullable<Value[Key]>> | Value[Key] | null };

export const keyOf = ({ issuer, clientId }: Pick<Registration, "issuer" | "clientId">): string =>
  `${issuer} ${clientId}`;

/** The LMSs that may launch lab, and the invitations by which one registers itself. */
export class Platforms {
  constructor(private readonly database: Database) {}

  all(): Platform[] {
    return this.database.values("SELECT json_set(value, '$.key', key) AS value FROM ltiPlatforms ORDER BY rowid");
  }

  find(key: string): Platform | undefined {
    return this.all().find((each) => each.key === key);
  }

  add(key: string): void {
    this.database.run("INSERT OR IGNORE INTO ltiPlatforms VALUES (?, '{}')", [key]);
  }

  /** In one step, since the server and commands change different parts at once. */
  patch(key: string, change: Patch<Omit<Platform, "key">>): void {
    const sql = "UPDATE ltiPlatforms SET value = json_patch(value, ?) WHERE key = ?";
    this.database.run(sql, [JSON.stringify(change), key]);
  }

  remove(key: string): void {
    this.database.run("DELETE FROM ltiPlatforms WHERE key = ?", [key]);
  }

  invite(hash: string, invitation: Invitation, expiresAt: string): void {
    this.database.run("INSERT INTO ltiInvitations VALUES (?, ?, ?)", [hash, JSON.stringify(invitation), expiresAt]);
  }

  invitation(hash: string, now: string): Invitation | undefined {
    return this.database.value("SELECT value FROM ltiInvitations WHERE hash = ? AND expiresAt > ?", [hash, now]);
  }

  endInvitation(hash: string): void {
    this.database.run("DELETE FROM ltiInvitations WHERE hash = ?", [hash]);
  }
}
