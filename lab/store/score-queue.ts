import type { Database } from "./database.js";

export interface Points {
  /** Null takes an earlier score back. */
  points: number | null;
  possible: number;
}

export interface QueuedScore extends Points {
  /** By name. */
  exercise: string;
  learner: string;
  state: "waiting" | "refused" | "sent";
  /** Goes up whenever it is queued anew, so that the end of an earlier attempt does not settle it. */
  revision: number;
  failures: number;
  nextAt: string;
  /** The timestamp with which it last went out. */
  stampedAt: string | null;
  problem: string | null;
  /** The columns that have these points, as a JSON list. */
  delivered: string;
}

export type Outcome = Pick<QueuedScore, "state" | "failures" | "nextAt" | "problem">;

type Owner = Pick<QueuedScore, "exercise" | "learner">;

const SELECT = `SELECT exercise, learner, points, possible, state, revision, failures, nextAt, stampedAt, problem, delivered
  FROM ltiScores WHERE platform = :platform`;
const OWNER = "platform = :platform AND exercise = :exercise AND learner = :learner";
const SETTLE = "UPDATE ltiScores SET state = :state, failures = :failures, nextAt = :nextAt, problem = :problem";
const ANEW = "state = 'waiting', revision = revision + 1, failures = 0, nextAt = '', problem = NULL";

/**
 * For one platform: its gradebook's columns, and each learner's newest score. A new score replaces the one before it,
 * sent or not, so an older one is never left to follow.
 */
export class ScoreQueue {
  constructor(
    private readonly database: Database,
    private readonly platform: string,
  ) {}

  of(exercise: string): QueuedScore[] {
    return this.database.all(`${SELECT} AND exercise = :exercise`, { platform: this.platform, exercise });
  }

  unsent(): QueuedScore[] {
    return this.database.all(`${SELECT} AND state != 'sent' ORDER BY exercise, learner`, { platform: this.platform });
  }

  sentCount(): number {
    const sql = "SELECT count(*) AS value FROM ltiScores WHERE platform = ? AND state = 'sent'";
    return this.database.value(sql, [this.platform]) ?? 0;
  }

  /** One that has failed goes behind those that have not. */
  next(now: string): QueuedScore | undefined {
    const sql = `${SELECT} AND state != 'sent' AND nextAt <= :now ORDER BY nextAt LIMIT 1`;
    return this.database.all<QueuedScore>(sql, { platform: this.platform, now })[0];
  }

  put(owner: Owner, { points, possible }: Points): void {
    this.run(
      `INSERT INTO ltiScores (platform, exercise, learner, points, possible, state)
       VALUES (:platform, :exercise, :learner, :points, :possible, 'waiting')
       ON CONFLICT DO UPDATE SET points = :points, possible = :possible, delivered = '[]', ${ANEW}`,
      owner,
      { points, possible },
    );
  }

  /** Takes back the scores of each exercise that is not one of these. */
  takeBackAllBut(exercises: string[]): void {
    this.database.run(
      `UPDATE ltiScores SET points = NULL, delivered = '[]', ${ANEW}
       WHERE platform = ? AND points IS NOT NULL AND exercise NOT IN (SELECT value FROM json_each(?))`,
      [this.platform, JSON.stringify(exercises)],
    );
  }

  /** A learner's score at one exercise, or at all. */
  drop(learner: string, exercise: string | null = null): void {
    const sql = "DELETE FROM ltiScores WHERE platform = ? AND learner = ? AND exercise = coalesce(?, exercise)";
    this.database.run(sql, [this.platform, learner, exercise]);
  }

  stamp(score: QueuedScore, stampedAt: string): void {
    this.run(`UPDATE ltiScores SET stampedAt = :stampedAt WHERE ${OWNER}`, score, { stampedAt });
  }

  settle(score: QueuedScore, outcome: Outcome): void {
    this.run(`${SETTLE} WHERE ${OWNER} AND revision = :revision`, score, { ...outcome, revision: score.revision });
  }

  /** For all of an exercise's that are unsent. */
  settleAll(exercise: string, outcome: Outcome): void {
    const sql = `${SETTLE} WHERE platform = :platform AND exercise = :exercise AND state != 'sent'`;
    this.database.run(sql, { platform: this.platform, exercise, ...outcome });
  }

  noteDelivery(score: QueuedScore, url: string): void {
    const sql = `UPDATE ltiScores SET delivered = json_insert(delivered, '$[#]', :url) WHERE ${OWNER} AND revision = :revision`;
    this.run(sql, score, { url, revision: score.revision });
  }

  /** Those of one exercise, or of all. */
  forgetDeliveries(exercise: string | null = null): void {
    const sql = "UPDATE ltiScores SET delivered = '[]' WHERE platform = ? AND exercise = coalesce(?, exercise)";
    this.database.run(sql, [this.platform, exercise]);
  }

  /** Has these go out at once, to the columns that lack them: those of one exercise, or of all. */
  queueAgain(which: "sent" | "unsent" | "all", exercise: string | null = null): void {
    const condition = { sent: "state = 'sent'", unsent: "state != 'sent'", all: "TRUE" }[which];
    const sql = `UPDATE ltiScores SET ${ANEW} WHERE platform = ? AND exercise = coalesce(?, exercise) AND ${condition}`;
    this.database.run(sql, [this.platform, exercise]);
  }

  lineItemsOf(exercise: string): string[] {
    const sql = "SELECT url FROM ltiLineItems WHERE platform = ? AND exercise = ?";
    return this.database.all<{ url: string }>(sql, [this.platform, exercise]).map(({ url }) => url);
  }

  addLineItem(exercise: string, url: string): void {
    this.database.run("INSERT OR REPLACE INTO ltiLineItems VALUES (?, ?, ?)", [this.platform, url, exercise]);
  }

  dropLineItem(url: string): void {
    this.database.run("DELETE FROM ltiLineItems WHERE platform = ? AND url = ?", [this.platform, url]);
  }

  clear(): void {
    for (const table of ["ltiScores", "ltiLineItems"])
      this.database.run(`DELETE FROM ${table} WHERE platform = ?`, [this.platform]);
  }

  private run(sql: string, { exercise, learner }: Owner, more: Record<string, string | number | null>): void {
    this.database.run(sql, { platform: this.platform, exercise, learner, ...more });
  }
}
