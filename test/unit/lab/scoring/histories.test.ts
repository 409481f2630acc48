import fc from "fast-check";
import { expect, test } from "vitest";
import { givenAfter, givenIn, isWithheld } from "#lab/scoring/given.js";
import { isReadingDue, ungradedWork, versionFor } from "#lab/scoring/outstanding.js";
import { ownPeriods } from "#lab/scoring/periods.js";
import { countingIn } from "#lab/scoring/records.js";
import { verdictsAfterRegrade } from "#lab/scoring/regrade.js";
import { score } from "#lab/scoring/score.js";
import { histories, instant, play } from "#support/histories.js";

/** lab's rules, asked in the order in which its commands ask them. e2e/stress/histories plays the commands themselves. */
class RulesOnly {
  records = { readings: [], submissions: [], adjustments: [] };

  contents = new Map();
  kept = [];
  now = instant(0);

  constructor({ due, lateMinutes, counts, version }) {
    const late = lateMinutes ? { percentPerDay: 25, until: instant(due + lateMinutes) } : undefined;
    Object.assign(this, { dates: { due: instant(due), late }, counts });
    this.serve(version);
    this.replace("start", {}, []);
  }

  get given() {
    return givenIn(this.records.adjustments);
  }

  policy() {
    return {
      steps: this.version.steps,
      counts: this.counts,
      periods: ownPeriods(this.dates, "UTC", this.records.adjustments),
      rulesOf: (digest) => ({ grading: digest, steps: JSON.parse(digest) }),
    };
  }

  serve(steps) {
    this.version = { digest: JSON.stringify(steps), steps };
  }

  decide(decision) {
    this.records.adjustments.push({ ...decision, at: this.now });
  }

  write(files, digest = String(this.contents.size)) {
    this.contents.set(digest, files);
    this.workspace = { digest, changedAt: this.now };
  }

  read({ keepBlank = false, ...more } = {}) {
    const { digest, changedAt } = this.workspace;
    const { now: at, given } = this;
    const isKept = keepBlank || Object.keys(this.contents.get(digest)).length > 0;
    const last = this.kept.at(-1);
    if (isKept && !more.by && !(last?.digest === digest && last.given.join() === given.join()))
      this.kept.push({ id: String(this.kept.length + 1), digest, given });
    const snapshot = isKept && !more.by ? this.kept.at(-1).id : undefined;
    const reading = {
      at,
      changedAt: at > this.dates.due ? changedAt : undefined,
      digest,
      snapshot,
      given,
      version: this.version.digest,
      ...more,
    };
    this.records.readings.push(reading);
    return reading;
  }

  readIfDue() {
    if (isReadingDue(this.records.readings.at(-1), this.policy().periods, this.now)) this.read();
  }

  verdicts(digest, steps, given = []) {
    return steps.map(({ id, needs, points: possible }) => {
      const part = Math.min((this.contents.get(digest)[id] ?? 0) / needs, 1);
      return {
        id,
        status: part === 1 ? "pass" : "fail",
        given: given.includes(id),
        points: given.includes(id) ? 0 : part * possible,
        possible,
      };
    });
  }

  submit(reading, only) {
    const { submissions, adjustments } = this.records;
    const version = versionFor(reading, adjustments);
    const steps = JSON.parse(version).filter((_, index) => only === undefined || index === only);
    const { digest, given } = reading;
    submissions.push({ id: submissions.length + 1, version, digest, verdicts: this.verdicts(digest, steps, given) });
  }

  gradeRecorded(until = this.now) {
    for (const { reading, since } of ungradedWork(this.records, this.policy()))
      if (since <= until) this.submit(reading);
  }

  replace(by, files, solved, takesBack, snapshot) {
    this.decide({ kind: "given", steps: givenAfter(this.given, solved, takesBack) });
    this.write(files, snapshot?.digest);
    this.read({ by, snapshot: snapshot?.id });
  }

  snapshots(role) {
    return this.kept.filter((each) => role === "instructor" || !isWithheld(each, this.given)).map(({ id }) => id);
  }

  pass(minutes) {
    this.now = instant(minutes);
    if (this.isServed) this.server({ state: "up" });
  }

  server({ state }) {
    this.isServed = state === "up";
    if (state !== "down") this.readIfDue();
    const passed = this.policy().periods.findLast(({ end }) => end < this.now);
    if (this.isServed && passed) this.gradeRecorded(passed.end);
  }

  background({ id, skill }) {
    this.write({ ...this.contents.get(this.workspace.digest), [id]: skill });
  }

  work(event) {
    this.readIfDue();
    this.background(event);
  }

  check({ step }) {
    this.submit(this.read(), step);
  }

  reset() {
    this.read();
    this.replace("reset", {}, []);
  }

  catchUp() {
    const [{ id }] = this.version.steps;
    this.read({ keepBlank: !this.given.includes(id) });
    this.replace("reset", { [id]: 2 }, [id]);
  }

  restore({ role, snapshot: id }) {
    const snapshot = this.kept[id - 1];
    this.read();
    this.replace("restore", this.contents.get(snapshot.digest), snapshot.given, role === "instructor", snapshot);
  }

  restoreFile({ id, snapshot }) {
    const { digest, given } = this.kept[snapshot - 1];
    this.read();
    this.decide({ kind: "given", steps: givenAfter(this.given, given, false) });
    this.background({ id, skill: this.contents.get(digest)[id] });
  }

  export() {
    this.read();
    this.gradeRecorded();
    return score(this.records, this.policy());
  }

  purge() {
    this.export();
    // The pod comes back with the same work, newly written.
    this.workspace.changedAt = this.now;
  }

  import() {
    this.read();
    this.isServed = false;
    this.workspace.changedAt = this.now;
  }

  extend({ due }) {
    const before = this.export();
    const isLonger = due !== null && this.records.adjustments.every((each) => !(each.due > instant(due)));
    this.decide({ kind: "extension", due: due === null ? null : instant(due) });
    const after = this.export();
    if (isLonger && after.points < before.points) throw new Error("an extension lowered the points");
  }

  override({ points }) {
    this.decide({ kind: "override", points });
  }

  publish({ version }) {
    if (!version || JSON.stringify(version) === this.version.digest) return;
    this.readIfDue();
    this.serve(version);
  }

  regrade(event) {
    this.publish(event);
    const { submissions } = this.records;
    const [counting, { digest: version, steps }] = [countingIn(this.records), this.version];
    this.decide({ kind: "regrade", through: submissions.length, version });
    for (const { digest, verdicts } of counting)
      submissions.push({
        id: submissions.length + 1,
        version,
        digest,
        verdicts: verdictsAfterRegrade(verdicts, this.verdicts(digest, steps)),
      });
  }
}

/** Gives the score at each export. */
function played(history, compare = () => {}) {
  const scores = [];
  const steps = play(history, new RulesOnly(history), (result, model) => {
    scores.push(result);
    compare(result, model);
  });
  for (let step = steps.next(); !step.done; ) step = steps.next(step.value);
  return scores;
}

const seed = Number(process.env.LAB_TEST_SEED ?? 1);
const without = (history, isDropped) => ({
  ...history,
  // An event that is refused only lets its time pass.
  events: history.events.map((event) =>
    isDropped(event) ? { kind: "override", points: 99, after: event.after } : event,
  ),
});

test("in 10,000 histories, the points are those of the model", () => {
  const seen = { earned: 0, late: 0, uncertain: 0 };
  const compare = ({ points, latePenalty, uncertain }, model) => {
    if (points !== model.points()) throw new Error(`${points} points, and the model has ${model.points()}`);
    seen.earned += points > 0;
    seen.late += latePenalty > 0;
    seen.uncertain += uncertain !== undefined;
  };
  fc.assert(
    fc.property(histories(24), (history) => void played(history, compare)),
    { seed, numRuns: 10_000 },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(500);
});

test("while learners log in to work, the server changes no point, and only an extension into the past leaves any in doubt", () => {
  fc.assert(
    fc.property(histories(24), (drawn) => {
      const history = without(drawn, ({ kind, hours }) => kind === "background" || hours < 0);
      const [mixed, never] = [played(history), played(without(history, ({ kind }) => kind === "server"))];
      expect(mixed).toEqual(never);
      expect(mixed.filter(({ uncertain }) => uncertain)).toEqual([]);
    }),
    { seed, numRuns: 1000 },
  );
});

test("whatever the server's absence has cost a learner is marked as uncertain", () => {
  let losses = 0;
  fc.assert(
    fc.property(histories(24), (drawn) => {
      const history = without(drawn, ({ kind }) => !["work", "background", "check", "reset", "export"].includes(kind));
      const up = { kind: "server", state: "up", after: 0 };
      const served = played({ ...history, events: [up, ...history.events] });
      for (const [index, { points, uncertain }] of played(history).entries()) {
        if (points >= served[index].points) continue;
        losses++;
        expect(uncertain).toBeDefined();
      }
    }),
    { seed, numRuns: 3000 },
  );
  expect(losses).toBeGreaterThan(10);
});
