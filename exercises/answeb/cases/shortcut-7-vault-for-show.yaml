why: The vault holds something else, and the token is a plain variable.
fails: [7]
mentions: [in vars/vault.yml itself]
given:
  vars/vault.yml: "other: nothing\n"
  group_vars/web.yml: "site_title: Corner Shop\nhttp_port: 8080\napi_token: kiwi-7391-lantern\n"
run:
  - ansible-vault encrypt vars/vault.yml --vault-password-file vault-pass.txt
