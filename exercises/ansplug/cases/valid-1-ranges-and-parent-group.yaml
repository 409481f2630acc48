why: "A host range, the host:port form, a parent group and an explicit ssh connection merge to the same values."
given:
  inventory/hosts.ini: |
    [web]
    web[1:2]:2222
    web1 svc_port=8080 svc_name="Web Front 01"
    web2 svc_port=9090 svc_name="Web Front 02"  # the second front end

    [db]
    db1:2222 svc_port=5432 svc_name=Main\ DB!

    [edge]
    cache1:2222 svc_port=443 svc_name='Edge Cache'

    [zone:children]
    web
    db
    edge

    [zone:vars]
    ansible_host=127.0.0.1
    ansible_connection=ssh

    [all:vars]
    ansible_user=root
