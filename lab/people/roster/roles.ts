// Who in a roster is a learner, who is a TA, and who is neither.
import { counted } from "../../../common/text.js";
import { plainHeader } from "./columns.js";
import { quoted, type RosterRow } from "./table.js";

/** As LMSs write them, in order of precedence: someone who is a student and a tutor gets a pod and no power. */
const WORDS = {
  learner: `Learner, Student, StudentEnrollment, Participant, 学生, 학생, Teilnehmer/in, Student/in, Étudiant, Estudiante`,
  ta: `TA, Teaching assistant, TaEnrollment, Tutor, Tutor/in, Non-editing teacher, ティーチングアシスタント, 編集権限のない教師,
    조교, 助教, Trainer/in ohne Bearbeitungsrecht, Enseignant non éditeur, Profesor sin permiso de edición`,
  neither: `Teacher, TeacherEnrollment, Editing teacher, Instructor, Observer, ObserverEnrollment, DesignerEnrollment,
    Course designer, Course builder, Grader, Guest, StudentViewEnrollment, 教師, 교수자, Trainer/in, Enseignant, Profesor`,
};

type Meaning = keyof typeof WORDS;

const MEANINGS = Object.entries(WORDS).map(
  ([meaning, words]) => [meaning as Meaning, new Set(words.split(",").map(plainHeader))] as const,
);

export function roleIn({ cells: { role = "" } }: RosterRow): Meaning | undefined {
  if (role === "") return "learner";
  const named = role.split(/[,;]/).map(plainHeader);
  return MEANINGS.find(([, words]) => named.some((word) => words.has(word)))?.[0];
}

const suchAs = (rows: RosterRow[]): string =>
  `${counted(rows.length, "row")}, such as row ${rows[0]?.number} with the role ${quoted(rows[0]?.cells.role ?? "")}`;

/** Leaves out teachers and observers. A column that names no learner and no TA holds job titles, and leaves nobody out. */
export function withoutBystanders(rows: RosterRow[]): { rows: RosterRow[]; notes: string[] } {
  const isOfRoles = rows.some((row) => roleIn(row) === "learner" || roleIn(row) === "ta");
  const left = new Set(isOfRoles ? rows.filter((row) => roleIn(row) === "neither") : []);
  const unknown = rows.filter((row) => !left.has(row) && roleIn(row) !== "learner" && roleIn(row) !== "ta");
  return {
    rows: rows.filter((row) => !left.has(row)),
    notes: [
      ...(left.size > 0 ? [`Left out, as neither learner nor TA: ${suchAs([...left])}.`] : []),
      ...(unknown.length > 0 ? [`Taken as learners: ${suchAs(unknown)}. A TA has the role "ta".`] : []),
    ],
  };
}
