why: The test class is not named TestModule.
fails: [4, 8]
blocked: [8]
mentions: ["test_plugins/labtests.py:8", "TestModule"]
edit:
  - path: test_plugins/labtests.py
    replace: class TestModule
    with: class LabTests
