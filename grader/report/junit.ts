import { XMLBuilder } from "fast-xml-parser";
import { explanationOf } from "./details.js";
import { failureOf, type Report, type StepReport } from "./report.js";

/** A step that is not begun is a failure, so that an empty workspace cannot look green. */
function outcomeOf(step: StepReport): object {
  if (step.status !== "pass") {
    return {
      failure: {
        "@message": failureOf(step)?.message ?? "Not begun.",
        "@type": step.status,
        "#text": explanationOf(step),
      },
    };
  }
  if (step.given) return { skipped: { "@message": explanationOf(step) } };
  return step.notes.length > 0 ? { "system-out": explanationOf(step) } : {};
}

export function formatJunit({ exercise, passed, total, steps }: Report): string {
  const skipped = steps.filter(({ given, status }) => given && status === "pass").length;
  const counts = { "@name": exercise, "@tests": total, "@failures": total - passed, "@errors": 0, "@skipped": skipped };
  const testcase = steps.map((step) => ({
    "@classname": exercise,
    "@name": `${step.number}. ${step.title}`,
    ...outcomeOf(step),
  }));
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    format: true,
    suppressEmptyNode: true,
  });
  return builder.build({
    "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
    testsuites: { ...counts, testsuite: { ...counts, testcase } },
  });
}
