// The gradebook of the test platform, with the default settings of Moodle 4.5 or of Canvas.

/** Moodle keeps five decimals. */
const stored = (value) => Number(value.toFixed(5));

/** Each adds up the grades that are not empty, and the maxima of their columns. In percent. */
export function courseTotal(grades) {
  const filled = grades.filter(({ value }) => value !== null);
  const sum = (key) => filled.reduce((all, grade) => all + grade[key], 0);
  return filled.length === 0 ? null : (100 * sum("value")) / sum("maximum");
}

/** `lineItems` gives the present columns. */
export function newGradebook(lineItems) {
  const cells = new Map();
  const cellOf = (item, userId) => {
    const key = `${item.number} ${userId}`;
    if (!cells.has(key)) cells.set(key, { item, userId, sent: null, byHand: undefined });
    return cells.get(key);
  };
  const gradebook = {
    /** Or "canvas". */
    product: "moodle",
    /** The columns for which Moodle answers a score with 500. */
    locked: new Set(),
    gradeOf(userId, item) {
      const { sent, byHand = sent } = cellOf(item, userId);
      return byHand;
    },
    totalOf: (userId) =>
      courseTotal(lineItems().map((item) => ({ value: gradebook.gradeOf(userId, item), maximum: item.scoreMaximum }))),
    /** Null empties the grade. Undefined clears Moodle's "Overridden", and the tool's last score shows again. */
    editByHand(userId, item, value) {
      cellOf(item, userId).byHand = value;
    },
    /** Moodle takes a score, and still shows what was edited by hand. Canvas replaces that. */
    take(item, { userId, scoreGiven, scoreMaximum, gradingProgress }) {
      const cell = cellOf(item, userId);
      const isGraded = gradingProgress === "FullyGraded" && scoreGiven !== undefined;
      cell.sent = isGraded ? stored((scoreGiven * item.scoreMaximum) / scoreMaximum) : null;
      if (gradebook.product === "canvas") cell.byHand = undefined;
    },
    /** Moodle rescales the scores that it has, and Canvas does not. */
    setMaximum(item, maximum) {
      for (const cell of cells.values())
        if (gradebook.product === "moodle" && cell.item === item && cell.sent !== null)
          cell.sent = stored((cell.sent * maximum) / item.scoreMaximum);
      item.scoreMaximum = maximum;
    },
    resultsOf(item, userId) {
      const resultScore = gradebook.gradeOf(userId, item);
      return resultScore === null ? [] : [{ userId, resultScore, resultMaximum: item.scoreMaximum }];
    },
    /** Whether the form for a new activity can be saved. */
    takesMaximum: (maximum) =>
      gradebook.product === "canvas" || (Number.isInteger(maximum) && maximum >= 1 && maximum <= 100),
  };
  return gradebook;
}
