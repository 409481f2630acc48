import { join } from "node:path";
import { expect, test } from "vitest";
import { podKey } from "#lab/pods/pod.js";
import { newClass } from "#support/class.js";
import { courseWith, exerciseWith } from "#support/exercises.js";
import { scratchFolder } from "#support/folders.js";

const DAY = "2099-05-04";
const question = (ask, answer, more = {}) => ({ kind: "question", ask, answers: [answer], ...more });
const quiz = () =>
  exerciseWith(
    {
      name: "quiz",
      steps: [
        { checks: [question("Which word?", "Zebra crossing", { attempts: 2, advice: "It has stripes." })] },
        {
          checks: [
            question("Which flag?", "-r"),
            question("Which signal?", "Kill", { choices: ["Hang up", "Kill"], attempts: 1 }),
          ],
        },
      ],
    },
    { "lessons/en/1.md": "# One\n", "lessons/en/2.md": "# Two\n" },
  );

test("answers are counted outside the pod, and earn points as any work does", async () => {
  const room = await newClass();
  const at = (time) => room.setClock(`${DAY}T${time}Z`);
  at("11:00");
  const course = courseWith([{ exercise: quiz(), due: `${DAY} 12:00` }], { idleMinutes: 1000 });
  expect((await room.enrol("id\nann\nbob\n", "--course", course)).exitCode).toBe(0);
  await room.serve();
  await room.handOut();
  const ann = (command) => room.as("ann", command, { all: true }).then(({ all }) => all);
  const bob = (lab, ...args) => lab.run(["answer", "--pod", "bob+quiz", ...args]).then(({ stdout }) => stdout);
  const savedTexts = async (id) =>
    JSON.stringify(
      (await room.saved(podKey(`${id}+quiz`))).map((work) => [...work.values()].map(({ data }) => String(data))),
    );

  // In the pod: what uses an attempt, and what does not.
  expect(await ann("lab show 1")).toContain(
    "Question: Which word?\nAnswer with `lab answer 1 TEXT`. 2 attempts are left.",
  );
  expect(await ann("lab answer 1 horse")).toBe("That is not right. 1 attempt is left. It has stripes.");
  expect(await ann("lab answer 1 HORSE; lab answer 1 ' '; lab answer 1 $(seq 200)")).toMatch(
    /before[\s\S]*empty[\s\S]*200 characters/,
  );
  expect(await ann("lab answer 1 ｚｅｂｒａ CROSS ing && lab answer 1 wrong")).toMatch(/That is right[\s\S]*already/);
  expect(await ann("lab answer 2 -- -r")).toContain("Question 2: Which signal?\n  a) Hang up\n  b) Kill");
  expect(await ann("lab answer 2 -- -r; lab answer 2 --question 2 c")).toMatch(
    /to question 1[\s\S]*not one of the choices/,
  );

  // Three at once get the two attempts, and neither a restore nor a catch-up gives one back or shows an answer.
  const raced = await room.as("bob", "for text in a b c; do lab answer 1 $text & done; wait", { all: true });
  expect(raced.all.split("\n").sort()).toEqual([
    "That answer was not checked. No attempts are left.",
    "That is not right. 1 attempt is left. It has stripes.",
    "That is not right. No attempts are left. It has stripes.",
  ]);
  const [oldest] = (await room.json("snapshots", "--pod", "bob+quiz")).snapshots.slice(-1);
  await room.stop();
  await room.ok("restore", oldest.id, "--yes", "--pod", "bob+quiz");
  expect(await bob(room, "1", "zebracrossing")).toContain("No attempts are left");
  await room.ok("reset", "--to", "2", "--yes", "--pod", "bob+quiz");
  expect((await room.json("grade", "1", "--pod", "bob+quiz")).steps).toMatchObject([{ status: "pass", points: 0 }]);
  expect(await savedTexts("bob")).toMatch(/^(?!.*zebra).*given/i);
  expect(await room.work("bob+quiz", "ls -A")).toBe("lessons");

  // No server runs at the deadline, and nobody has graded ann's first step.
  at("13:00");
  expect(await room.ok("answer", "2", "b", "--pod", "ann+quiz")).toMatch(/That is right.\n.*practice/);
  expect((await room.grades("--exercise", "quiz")).totals).toEqual({ ann: 1, bob: 0 });

  // A fresh reset counts anew and costs no point, and undoing it brings back what was right.
  await room.ok("reset", "--yes", "--pod", "ann+quiz");
  expect(await room.ok("show", "1", "--pod", "ann+quiz")).toContain("2 attempts are left");
  expect((await room.grades("--exercise", "quiz")).totals.ann).toBe(1);
  await room.ok("restore", "--yes", "--pod", "ann+quiz");
  expect(await room.json("grade", "--pod", "ann+quiz")).toMatchObject({ passed: 2 });

  expect(await bob(room, "2", "--question", "2", "a")).toContain("No attempts are left");
  const file = join(scratchFolder(), "backup.tar.gz");
  await room.ok("class", "backup", file);
  const moved = await newClass();
  moved.setClock(`${DAY}T14:00Z`);
  await moved.ok("class", "import", file);
  expect(await bob(moved, "2", "--question", "2", "b")).toContain("not checked");
  expect(await moved.json("grade", "--pod", "ann+quiz")).toMatchObject({ passed: 2 });
  expect((await moved.grades("--exercise", "quiz")).totals).toEqual({ ann: 1, bob: 0 });
});
