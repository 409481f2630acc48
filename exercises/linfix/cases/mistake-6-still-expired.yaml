why: Only the modes are mended.
start: [6]
fails: [6]
mentions: [another behind the first]
run:
  - ssh web1 sudo chmod -R go-w /home/<<= user >>
