import fc from "fast-check";
import { expect, test } from "vitest";
import { CLAIM, launchSchema, membersSchema, roleAmong } from "#lab/lti/claims.js";
import { match } from "#lab/lti/matching.js";
import { looksLikeTheEnd } from "#lab/lti/roster-sync.js";
import { nextStamp, pauseAfter } from "#lab/lti/score-sender.js";
import { requireSafeUrl } from "#lab/lti/sites.js";
import { NEWCOMER } from "#lab/people/newcomers.js";

const VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2";
const SEEDED = { seed: 13, numRuns: 200 };
const LAUNCH = {
  sub: 7,
  [CLAIM.version]: "1.3.0",
  [CLAIM.messageType]: "LtiResourceLinkRequest",
  [CLAIM.deployment]: "1",
  [CLAIM.context]: { id: 2 },
  [CLAIM.roles]: ["Learner"],
};

test.for([
  [["membership#Learner", "institution/person#Instructor", "system/person#User"], "learner"],
  [["membership#Instructor", "membership/Instructor#TeachingAssistant"], "ta"],
  [["membership#Instructor", "membership/instructor#TeachingAssistant"], "ta"],
  [["membership#Instructor", "membership/Instructor#Grader"], "ta"],
  [["membership#Instructor", "membership#Learner"], "learner"],
  [["membership#Instructor", "system/person#Administrator"], "instructor"],
  [["membership/Instructor#Lecturer"], "instructor"],
  [["membership/Learner#Instructor"], "learner"],
  [["membership#Learner", "system/person#TestUser"], "previewer"],
  [["institution/person#Instructor", "institution/person#Administrator", "institution/person#Learner"], undefined],
  [["membership#Mentor", "membership#ContentDeveloper"], undefined],
])("the roles %s make a %s", ([roles, role]) => {
  expect(roleAmong(roles.map((each) => `${VOCABULARY}/${each}`))).toBe(role);
});

test("Moodle's short roles, numbers and empty lists are read, and a variable that is not filled in is no detail", () => {
  const claims = { ...LAUNCH, [CLAIM.custom]: [], [CLAIM.lis]: { person_sourcedid: "$Person.sourcedId" } };
  expect(launchSchema.parse(claims)).toMatchObject({
    course: { id: "2" },
    exercise: undefined,
    person: { subject: "7", sisId: "", role: "learner" },
  });
  const members = [
    { user_id: 3, roles: ["Instructor"], given_name: "A", family_name: "B", email: "A@B.example" },
    { user_id: 4, roles: ["Learner"], status: "Deleted" },
  ];
  expect(membersSchema.parse({ context: { id: 2 }, members }).members).toMatchObject([
    { subject: "3", role: "instructor", name: "A B", email: "a@b.example" },
    { subject: "4", role: undefined },
  ]);
});

test("no detail turns a launch away, or is more than a short line of text", () => {
  const anything = fc.oneof(fc.jsonValue(), fc.string({ unit: "binary", maxLength: 600, size: "max" }));
  fc.assert(
    fc.property(anything, anything, anything, (name, email, custom) => {
      const { person } = launchSchema.parse({ ...LAUNCH, name, email, [CLAIM.custom]: custom, [CLAIM.grades]: custom });
      expect(person.name + person.email).toMatch(/^\P{Cc}{0,402}$/u);
    }),
    SEEDED,
  );
});

const user = (subject, details) => ({ subject, name: "", email: "", username: "", sisId: "", ...details });
const record = (id, details = {}) => ({ ...NEWCOMER, id, ...details });
const matched = (people, records) =>
  Object.fromEntries([...match(people, records)].map(([subject, { id }]) => [subject, id]));

test("an email address outranks an ID number that someone else has taken", () => {
  const people = [user("thief", { sisId: "S1" }), user("owner", { email: "a@x.example" })];
  expect(matched(people, [record("s1", { email: "A@x.example" })])).toEqual({ owner: "s1" });
});

test("a detail that two share matches neither, and an ID number no TA and nobody with another address", () => {
  expect(matched([user("a", { sisId: "1", email: "a@x.example" })], [record("1", { email: "b@x.example" })])).toEqual(
    {},
  );
  expect(matched([user("a", { sisId: "1" }), user("b", { sisId: "1" })], [record("1")])).toEqual({});
  expect(matched([user("a", { username: "x" })], [record("x"), record("y", { username: "X" })])).toEqual({});
  expect(matched([user("a", { sisId: "1" })], [record("1", { role: "ta" })])).toEqual({});
});

test("no record goes to two users, whatever their order", () => {
  const value = fc.constantFrom("", "a", "B", "b", "c");
  const details = fc.array(fc.record({ email: value, username: value, sisId: value }), { maxLength: 5 });
  fc.assert(
    fc.property(details, details, (ofPeople, ofRecords) => {
      const people = ofPeople.map((each, index) => user(`u${index}`, each));
      const records = ofRecords.map((each, index) => record(`r${index}`, each));
      const ids = Object.values(matched(people, records));
      expect(new Set(ids).size).toBe(ids.length);
      expect(matched(people.toReversed(), records.toReversed())).toEqual(matched(people, records));
    }),
    SEEDED,
  );
});

test("pauses double up to their limit, and are as long as the LMS asks", () => {
  expect([1, 2, 3, 9, 10, 5000].map((failures) => pauseAfter(failures, "waiting") / 1000)).toEqual([
    1, 2, 4, 256, 300, 300,
  ]);
  expect([1, 2, 50].map((failures) => pauseAfter(failures, "refused") / 1000)).toEqual([30, 60, 3600]);
  expect([90_000, 1e12].map((askedMs) => pauseAfter(1, "waiting", askedMs) / 1000)).toEqual([90, 3600]);
});

test("each timestamp is in a later second than the last, whatever the clock does", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 5000 }), { minLength: 2 }), (readings) => {
      let last = null;
      for (const reading of readings) {
        const stamp = nextStamp(new Date(reading), last);
        expect(stamp.slice(0, 19) > (last?.slice(0, 19) ?? "")).toBe(true);
        last = stamp;
      }
    }),
    SEEDED,
  );
});

test("a few may leave a course, but not all or most", () => {
  const cases = [
    [0, 0],
    [1, 30],
    [3, 4],
    [15, 30],
    [16, 30],
    [2, 2],
  ];
  expect(cases.map(([leaving, listed]) => looksLikeTheEnd(leaving, listed))).toEqual([
    false,
    false,
    false,
    false,
    true,
    true,
  ]);
});

test.for([
  ["https://lms.example.org:8443/a?b", true],
  ["http://127.0.0.2:80/", true],
  ["http://[::1]/", true],
  ["http://127.0.0.1.example.org/", false],
  ["http://localhost@example.org/", false],
  ["http://10.0.0.1/", false],
  ["https://a;b.example.org/", false],
  ["lms.example.org", false],
])("%s may be an LMS's: %s", ([address, isSafe]) => {
  if (isSafe) expect(requireSafeUrl(address)).toBeInstanceOf(URL);
  else expect(() => requireSafeUrl(address)).toThrow(/plain HTTP|no address/);
});
