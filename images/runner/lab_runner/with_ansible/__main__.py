"""The plain path: one request in a new process, with no preloading."""

import json
import sys

from .perform import perform

perform(json.loads(sys.argv[1]))
