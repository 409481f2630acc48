why: The filter class is not named FilterModule.
fails: [2, 3, 8]
blocked: [3, 8]
mentions: ["filter_plugins/labfilters.py:26", "FilterModule"]
edit:
  - path: filter_plugins/labfilters.py
    replace: class FilterModule
    with: class LabFilters
