why: lineinfile makes the file, and replaces the line.
edit:
  - path: token.yml
    replace: |-
      copy:
              content: "API_TOKEN={{ api_token }}\n"
    with: |-
      lineinfile:
              line: API_TOKEN={{ api_token }}
              regexp: ^API_TOKEN=
              create: true
