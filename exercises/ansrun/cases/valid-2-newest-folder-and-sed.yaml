why: The newest kept folder is copied whole, sed edits the arguments, and the result goes to standard output.
given:
  payload.sh: |
    ANSIBLE_KEEP_REMOTE_FILES=true ansible node1 -vvv -m greet -a "name='$1'" &> out/transfer.log
    rm -rf out/payload
    cp -r "$(ls -dt ~/.ansible/tmp/ansible-tmp-* | head -1)" out/payload
    cd out/payload
    python3 AnsiballZ_greet.py explode > /dev/null
    sed -i "s/$1/$2/" debug_dir/args
    python3 AnsiballZ_greet.py execute
run:
  - "bash payload.sh 'one name' 'another name' > out/replay.json"
