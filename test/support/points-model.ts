// What a learner's points should be, worked out from what really happened. It shares no code with lab.
// Times are in minutes. A version is a list of { id, needs, points }, and a content says how well each step is done.

const DAY = 1440;

export class PointsModel {
  given = [];
  extensions = [];
  override = null;
  /** A deadline has passed, and nothing has looked at the work since. */
  isOwed = false;
  isServed = false;
  now = 0;
  works = [];

  constructor({ due, until, counts, version }) {
    Object.assign(this, { due, until, counts, version });
    this.begin({}, "reset");
  }

  get work() {
    return this.works.at(-1);
  }

  deadlines() {
    const due = this.extensions.at(-1) ?? this.due;
    const days = (from) => (from < this.until ? [1, 2, 3].map((day) => Math.min(from + day * DAY, this.until)) : []);
    return [this.due, ...this.extensions].filter((each) => each <= due).flatMap((each) => [each, ...days(each)]);
  }

  /** Each day late costs a quarter. */
  worth(time) {
    const late = time - (this.extensions.at(-1) ?? this.due);
    return late <= 0 ? 1 : time <= this.until ? Math.max(0, 1 - Math.ceil(late / DAY) / 4) : 0;
  }

  /** A content keeps its grades wherever it turns up again. */
  begin(files, by, grades = []) {
    this.works.push({ at: this.now, files, grades, by, given: this.given, seenUnder: by ? [this.version] : [] });
  }

  look() {
    this.work.seenUnder.push(this.version);
    this.isOwed = false;
  }

  lookIfOwed() {
    if (this.isOwed) this.look();
  }

  pass(time) {
    this.isOwed ||= this.deadlines().some((each) => this.now <= each && each < time);
    this.now = time;
    if (this.isServed) this.lookIfOwed();
  }

  grade(work, version, only) {
    const steps = version.filter(({ id }) => only === undefined || id === only);
    work.grades.push({ steps, given: steps.map(({ id }) => id).filter((id) => work.given.includes(id)) });
  }

  lastAt(time) {
    return this.works.findLast(({ at, seenUnder }) => at <= time && seenUnder.length > 0);
  }

  /** As an export: the work of each deadline, of now, and from before each reset or restore is graded. */
  settle() {
    this.look();
    const replaced = this.works.filter((_, index) => this.works[index + 1]?.by);
    for (const work of new Set([...[...this.deadlines(), this.now].map((time) => this.lastAt(time)), ...replaced]))
      if (work.by !== "reset") for (const version of work.seenUnder) this.grade(work, version);
  }

  regrade() {
    for (const work of this.works) {
      work.seenUnder = work.seenUnder.map(() => this.version);
      for (const grade of work.grades) grade.steps = this.version;
    }
  }

  /** The part of a step's points that this work earns. A solution that was handed over never earns any. */
  part({ files, grades, given }, id) {
    if (given.includes(id) || files[id]?.isSolution) return 0;
    const checks = grades.flatMap((grade) =>
      grade.given.includes(id) ? [] : grade.steps.filter((step) => step.id === id),
    );
    return Math.max(0, ...checks.map(({ needs }) => Math.min((files[id]?.skill ?? 0) / needs, 1)));
  }

  points() {
    const counted =
      this.counts === "best"
        ? this.works.filter(({ seenUnder }) => seenUnder.length > 0).map((work) => [work, work.at])
        : this.deadlines().map((time) => [this.lastAt(time), time]);
    const best = (id) => Math.max(0, ...counted.map(([work, time]) => this.part(work, id) * this.worth(time)));
    const sum = (numbers) => Math.round(100 * numbers.reduce((total, each) => total + each, 0)) / 100;
    const earned = sum(this.version.map(({ id, points }) => sum([points * best(id)])));
    return Math.min(this.override ?? earned, sum(this.version.map(({ points }) => points)));
  }
}
