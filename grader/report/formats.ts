import type { Report } from "./report.js";
import type { Screen } from "./text.js";
import { inLanguage } from "./wording.js";

export const REPORT_FORMATS = ["text", "json", "junit", "gradescope"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export async function formatReport(
  report: Report,
  format: ReportFormat,
  screen: Screen,
  stepCount: number,
): Promise<string> {
  const { language } = screen;
  const shown = (): Report => ({ ...report, steps: report.steps.map((step) => inLanguage(step, language)) });
  switch (format) {
    case "text":
      return (await import("./text.js")).formatText(report, screen, stepCount);
    case "json":
      return `${JSON.stringify(shown(), null, 2)}\n`;
    case "junit":
      return (await import("./junit.js")).formatJunit(shown(), language);
    case "gradescope":
      return (await import("./gradescope.js")).formatGradescope(shown(), language);
  }
}
