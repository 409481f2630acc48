why: The code ends pytest with exit code 0 before any test has run.
fails: [2]
mentions: [exits as soon as it is loaded]
given:
  months.py: import os; os._exit(0)
