why: blockinfile adds its marker lines to the report.
fails: [8]
mentions: ["out/report.txt"]
edit:
  - path: report.yml
    replace: "ansible.builtin.copy:"
    with: "ansible.builtin.blockinfile:\n        create: true"
  - path: report.yml
    replace: "content:"
    with: "block:"
