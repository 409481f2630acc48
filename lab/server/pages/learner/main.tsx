import "../shared/base.css";
import "./learner.css";
import { start } from "../shared/start.js";
import { Page } from "./page.js";

start("learner", (session) => {
  document.title = session.exercise.title;
  return <Page id={session.id ?? ""} name={session.name} exercise={session.exercise} />;
});
