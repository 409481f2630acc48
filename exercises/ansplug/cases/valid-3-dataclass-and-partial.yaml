why: The filter file uses a dataclass with postponed annotations, and registers a partial.
edit:
  - path: filter_plugins/labfilters.py
    replace: "import re\n"
    with: |
      from __future__ import annotations

      import functools
      import re
      from dataclasses import dataclass
  - path: filter_plugins/labfilters.py
    replace: "class FilterModule:"
    with: "@dataclass\nclass Bounds:\n    low: int = 1024\n\n\nclass FilterModule:"
  - path: filter_plugins/labfilters.py
    replace: '"port_class": port_class'
    with: '"port_class": functools.partial(port_class)'
