import { useEffect, useRef } from "preact/hooks";
import type { CourseView } from "../../server/http/api.js";
import { linkTo } from "../shared/address.js";
import { useTitle } from "../shared/hooks.js";
import { durationOf, timeIn } from "../shared/time.js";
import { t } from "../shared/words.js";
import { hasUnsaved } from "./buffers.js";
import { type Calendar, Comment, pointsOf, Terms, useTimeLeft } from "./terms.js";

export function ExerciseList({ course, calendar }: { course: CourseView; calendar: Calendar }) {
  const { title, timezone, exercises, present, total, nextOpening } = course;
  const leftUntil = useTimeLeft(calendar);
  const first = useRef<HTMLAnchorElement>(null);
  useTitle(title);
  // Late in a term, the one to work on is far down the list.
  useEffect(() => first.current?.focus(), []);
  const opening =
    nextOpening &&
    t("{time} ({timezone}), in {duration}", {
      time: timeIn(timezone, nextOpening),
      timezone,
      duration: durationOf(leftUntil(nextOpening)),
    });
  if (exercises.length === 0)
    return (
      <main class="gate">
        <h2>{t("No exercise is open yet")}</h2>
        <p>{t("The first opens at {opening}. It will appear here by itself.", { opening: opening ?? "" })}</p>
      </main>
    );
  return (
    <main class="course scrolls">
      <div class="row">
        <h2 class="grow">{t("Your exercises")}</h2>
        <p>{t("Weighted total so far: {total} of 100", { total })}</p>
      </div>
      <ul class="plain">
        {exercises.map((each) => {
          const isNext = each.name === present && each.shareNow > 0;
          return (
            <li key={each.name} class={isNext ? "next" : undefined}>
              <div class="grow">
                <h3>
                  <a ref={each.name === present ? first : undefined} {...linkTo({ exercise: each.name })}>
                    {each.title}
                  </a>{" "}
                  <code class="muted">{each.name}</code>{" "}
                  {hasUnsaved(each.pod, each.root) && <span class="badge">{t("unsaved text")}</span>}
                </h3>
                <Terms exercise={each} calendar={calendar} />
                <Comment text={each.comment} />
              </div>
              <p class="earned">
                <b>{pointsOf(each)}</b>
                <br />
                <span class="muted">
                  {!each.started && `${t("not started")} · `}
                  {t("weight {weight}", { weight: each.weight })}
                </span>
              </p>
            </li>
          );
        })}
      </ul>
      {opening && <p class="muted">{t("The next exercise opens at {opening}.", { opening })}</p>}
    </main>
  );
}
