# yaml-language-server: $schema=exercise.schema.json
format: 1
name: dates
title: Dates in Python
packages: [python3-pytest]

steps:
  - title: Leap years
    points: 4
    partial: true
    work: [leap.py]
    checks:
      - kind: suite
        tests: [leap.py]
        run: python3 -m pytest "$CHECKS/leap_test.py" --tb=short --junitxml="$REPORT"

  - title: Days in a month
    points: 6
    partial: true
    work: [months.py]
    checks:
      - kind: suite
        tests: [months.py]
        uses: [leap.py]
        run: python3 -m pytest "$CHECKS/months_test.py" --tb=short --junitxml="$REPORT"
      # Hidden tests have a file of their own, which is not there while a visible check runs.
      - kind: suite
        id: unseen
        title: days_in is right for any year
        hidden: true
        tests: [months.py]
        run: python3 -m pytest "$CHECKS/unseen_test.py" --junitxml="$REPORT"
        advice: February follows the whole rule of step 1, and a month outside 1 to 12 is refused.
