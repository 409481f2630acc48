import { courseWith, logsExercise } from "./exercises.js";

export const staffedRoster = ({ tia = "A,TaEnrollment", cy = "B,student", key = "" } = {}) => `id,name,section,role,key
ann,Learner One,A,,
bob,Learner Two,B,student,
cy,Learner Three,${cy},
tia,Assistant One,${tia},${key}
tom,Assistant Two,,Tutor,
pat,Teacher One,,Teacher,
`;

/** In `exam`, the latest work counts. */
export const logsAndExam = () =>
  courseWith([logsExercise(), { exercise: logsExercise({ name: "exam" }), counts: "last" }]);
