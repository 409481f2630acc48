why: TestModule inherits tests() from a base class.
edit:
  - path: test_plugins/labtests.py
    replace: "class TestModule:"
    with: "class Base:"
  - path: test_plugins/labtests.py
    replace: "{\"reserved_port\": reserved_port}\n"
    with: |
      {"reserved_port": reserved_port}


      class TestModule(Base):
          pass
