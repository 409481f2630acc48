import "../shared/base.css";
import "./learner.css";
import { speakPreferred } from "../shared/language.js";
import { start } from "../shared/start.js";
import { Course } from "./course.js";
import { Page } from "./page.js";

speakPreferred();
start("learner", ({ isCourse, id = "", name, pod = "", exercise }) =>
  isCourse ? <Course name={name || id} /> : exercise && <Page id={pod} name={name || id} exercise={exercise} />,
);
