why: The saved ping covers only the web group.
fails: [1]
mentions: ["out/ping.txt", "cache1"]
run:
  - ansible web -m ansible.builtin.ping -o > out/ping.txt 2>&1
