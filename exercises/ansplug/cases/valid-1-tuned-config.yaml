why: Pipelining, the free strategy, a fact cache and a log file change nothing that is graded.
given:
  ansible.cfg: |
    [defaults]
    inventory: inventory/hosts.ini ; the lab hosts
    collections_path = ~/.ansible/collections:./collections
    strategy = free
    forks = 1
    log_path = ./ansible.log
    fact_caching = jsonfile
    fact_caching_connection = ./.facts
    display_ok_hosts = false
    force_color = true

    [ssh_connection]
    pipelining = true
