why: Ansible finds no tasks in a folder of another name, and says nothing.
fails: [6]
mentions: ["tasks/main.yml, which is missing"]
run:
  - mv roles/balancer/tasks roles/balancer/task
