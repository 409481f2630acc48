why: With no space after the colon, the vault holds a string and no variable.
fails: [7]
mentions: [a space after the colon, ansible-vault edit]
given:
  vars/vault.yml: "api_token:kiwi-7391-lantern\n"
run:
  - ansible-vault encrypt vars/vault.yml --vault-password-file vault-pass.txt
