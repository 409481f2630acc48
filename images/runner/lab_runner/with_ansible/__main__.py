"""The plain path: one request in a new process, with no preloading."""

import json
import sys

from .. import crashes
from .perform import perform

crashes.token = sys.argv.pop()
perform(json.loads(sys.argv[1]))
