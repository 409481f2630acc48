why: The module runs on the controller.
fails: [7]
mentions: ["over SSH"]
edit:
  - path: marker.yml
    replace: "      lab_marker:"
    with: "      delegate_to: localhost\n      lab_marker:"
