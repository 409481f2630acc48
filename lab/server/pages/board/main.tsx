import "../shared/base.css";
import "./board.css";
import { start } from "../shared/start.js";
import { Page } from "./page.js";

start("instructor", ({ exercise }) => <Page exercise={exercise} />);
