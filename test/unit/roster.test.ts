import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRoster } from "../../lab/app/class/roster.js";
import { scratchFolder } from "../support/folders.js";

const folder = scratchFolder();
function read(content) {
  const file = join(folder, "roster.csv");
  writeFileSync(file, content);
  return readRoster(file);
}

test("a roster reads the same however it is saved", () => {
  const names = fc.constantFrom("山田 太郎", "김민준", 'Name, With "Marks"; More', "Émile", "");
  const learners = fc.uniqueArray(fc.record({ id: fc.stringMatching(/^s[a-z0-9]{5}$/), name: names }), {
    minLength: 1,
    selector: ({ id }) => id,
  });
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    record_delimiter: fc.constantFrom("\n", "\r\n"),
    bom: fc.boolean(),
    quoted: fc.boolean(),
  });
  const headers = fc.constantFrom(["id", "name"], ["ID", "Full Name"], [" Username ", "NAME"], ["学籍番号", "氏名"]);
  const titles = fc.constantFrom([], [["Class list, autumn"], [""]]);
  fc.assert(
    fc.property(learners, style, headers, titles, (rows, options, header, title) => {
      const text = stringify(
        [
          ...title,
          header,
          ...rows.flatMap(({ id, name }) => [
            [id, name],
            ["", ""],
          ]),
        ],
        options,
      );
      expect(read(text)).toMatchObject(rows);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("Canvas and Moodle exports are understood", () => {
  const canvas =
    'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n"One, Learner",101,S1,one,A,7\n"Student, Test",999,,abc,A,\n';
  expect(read(canvas)).toMatchObject([
    { id: "101", name: "One, Learner", username: "one", canvasId: "101", sisId: "S1", section: "A" },
  ]);
  const moodle =
    '"First name",Surname,"ID number",Institution,"Email address"\nLearner,One,,,One@Example.org\n太郎,山田,7,,two@example.org\n';
  expect(read(moodle)).toMatchObject([
    { id: "one@example.org", name: "Learner One" },
    { id: "two@example.org", name: "山田 太郎" },
  ]);
});

test.for([
  ["Title\nid,name\na,A\nb,B\n\nA,C\n", "rows 3 and 6 have the same id a"],
  ["id,name\n,Nobody\nb,B\n", "row 2 has no id"],
  ["id\n1.23E+11\n", "rewritten as a number"],
  ["id\n../x\n", "row 2 has the id"],
  ["id,name\na,One, Learner\n", "more cells than the header"],
  ["id,key\na,nonsense\n", "OpenSSH .pub"],
  ["name\nA\n", "no header row"],
  [Buffer.from([0x69, 0x64, 0x0a, 0x8e, 0x52]), "not UTF-8"],
])("%j is refused by cause", ([content, cause]) => {
  expect(() => read(content)).toThrow(cause);
});
