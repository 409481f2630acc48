import "./course.css";
import { useMemo } from "preact/hooks";
import type { CourseView, OwnExerciseView, Session } from "../../server/http/api.js";
import { useAddress } from "../shared/address.js";
import { useFetched } from "../shared/http.js";
import { LanguageSwitch, useLanguage } from "../shared/language.js";
import { ConnectionBanner, useLive } from "../shared/live.js";
import { Notice, Problem } from "../shared/notice.js";
import { t } from "../shared/words.js";
import { ExerciseList } from "./exercise-list.js";
import { Page } from "./page.js";
import { type Calendar, Terms } from "./terms.js";

interface Props {
  name: string;
  own: OwnExerciseView;
  calendar: Calendar;
  revision: unknown;
}

function Exercise({ name, own, calendar, revision }: Props) {
  const query = new URLSearchParams({ exercise: own.name });
  const { value, error } = useFetched<Session>(`/api/session/learner?${query}`, revision);
  if (!value?.exercise) return <Problem text={error} />;
  const course = { started: own.started, zone: calendar.zone, terms: <Terms exercise={own} calendar={calendar} /> };
  return <Page id={own.pod} name={name} exercise={value.exercise} course={course} />;
}

/** The list of exercises, or the one that the address names. Only that one has its pod made. */
export function Course({ name }: { name: string }) {
  const language = useLanguage();
  const { value: course, connection } = useLive<CourseView>(`/api/course/live?lang=${language}`, "learner");
  const { exercise: asked } = useAddress();
  const aheadMs = useMemo(() => (course ? Date.parse(course.now) - Date.now() : 0), [course]);
  if (!course) return <ConnectionBanner connection={connection} />;
  const calendar = { zone: course.timezone, aheadMs };
  const own = course.exercises.find((each) => each.name === asked?.toLowerCase());
  if (own) return <Exercise key={own.pod} name={name} own={own} calendar={calendar} revision={connection} />;
  const isUnknown = asked && course.exercises.length > 0;
  return (
    <>
      <header class="masthead">
        <h1 class="grow">{course.title}</h1>
        <span class="clipped">{name}</span>
        <LanguageSwitch language={language} />
      </header>
      <ConnectionBanner connection={connection} />
      <Notice text={isUnknown && t("No exercise named {name} is open.", { name: asked })} role="status" />
      <ExerciseList course={course} calendar={calendar} />
    </>
  );
}
