#!/bin/bash
# Starts each SSH session. If the shell's start-up files would end or hang it, says so and goes on without them.
# Where the exercise has `login`, a session hops to that machine, and is started there by this same script.
#   login.sh --bash         the same for `lab shell`
#   login.sh --check        prints what is wrong, for `lab doctor`
#   login.sh --fingerprint  prints what changes whenever the usual start-up files do
STATE=/var/lib/lab
NOTE=$STATE/login-shell-note
UNUSABLE=10

fingerprint() {
  cksum /etc/profile /etc/profile.d/*.sh /etc/bash.bashrc ~/.bash_profile ~/.bash_login ~/.profile ~/.bashrc ~/.bash_aliases 2>/dev/null
  return 0
}

try_files() {
  python3 -IS /opt/lab/pod/startup.py "$@" </dev/null
}

is_recorded_in() {
  local known
  [ -r "$1" ] && read -rd '' known <"$1"
  [ "$known" = "$2" ]
}

# Ansible logs in for every task, so a command tries the files only after a change. A terminal tries any but the image's.
files_are_usable() {
  local now passed=$STATE/passed-$1
  now=$(fingerprint)
  is_recorded_in "$STATE/shipped-startup" "$now" && return
  [ "$1" != terminal ] && is_recorded_in "$passed" "$now" && return
  try_files "$1" >&2
  if [ $? = $UNUSABLE ]; then
    rm -f "$STATE"/passed-* 2>/dev/null
    return 1
  fi
  echo "$now" 2>/dev/null >"$passed" || true
}

tell_note() {
  [ -w "$NOTE" ] && echo "$1$(<"$NOTE")" && rm "$NOTE"
}

case ${1:-} in
  --fingerprint) fingerprint && exit ;;
  --check) /opt/lab/pod/login-shell.sh; tell_note; try_files doctor; exit ;;
  --bash) /opt/lab/pod/login-shell.sh; export SHELL=/bin/bash ;;
  '')
    [ ! -s $STATE/login-machine ] || [ "${LAB_MACHINE:-}" = lab ] ||
      exec /usr/bin/python3 -BES /opt/lab/client/hop.py "${SSH_ORIGINAL_COMMAND:-}"
    ;;
esac
unset LAB_MACHINE

[ ! -s /etc/profile.d/lab-environment.sh ] || . /etc/profile.d/lab-environment.sh
# Without this, ansible-vault and others open vi. Debian's `editor` is nano.
export EDITOR=${EDITOR:-editor}
command=${SSH_ORIGINAL_COMMAND:-}
unset SSH_ORIGINAL_COMMAND
case $command in
  # A file transfer needs no start-up file, and one word from it would corrupt the stream.
  /usr/lib/openssh/sftp-server* | 'scp -'* | 'rsync --server '*) SHLVL=2 exec bash --norc -c "$command" ;;
  ?*) kind=command ;;
  *) [ -t 0 ] && kind=terminal || kind=script ;;
esac
[ $kind != terminal ] || tell_note 'lab: ' >&2

skip=()
if [ "${SHELL##*/}" = bash ] && ! files_are_usable $kind; then
  skip=(--noprofile --norc)
  [ $kind != terminal ] || cd "$(<$STATE/workspace)" || true
fi
SHLVL=1 # The exec takes one off, as sshd would have it.
[ $kind != command ] || exec -a "${SHELL##*/}" "$SHELL" "${skip[@]}" -c "$command"
exec -a "-${SHELL##*/}" "$SHELL" "${skip[@]}"
