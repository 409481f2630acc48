why: The test file has the class and the method of a filter.
fails: [4, 8]
blocked: [8]
mentions: ["registered as a filter"]
edit:
  - path: test_plugins/labtests.py
    replace: class TestModule
    with: class FilterModule
  - path: test_plugins/labtests.py
    replace: def tests
    with: def filters
