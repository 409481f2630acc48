import { explanationOf } from "./details.js";
import { pointsFor, type Report } from "./report.js";

export function formatGradescope({ steps }: Report): string {
  const tests = steps.map((step) => ({
    name: step.title,
    number: String(step.number),
    score: pointsFor(step),
    max_score: 1,
    status: step.status === "pass" ? "passed" : "failed",
    output: explanationOf(step),
    output_format: "text",
  }));
  return `${JSON.stringify({ score: tests.reduce((sum, { score }) => sum + score, 0), tests }, null, 2)}\n`;
}
