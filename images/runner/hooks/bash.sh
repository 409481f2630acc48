# Each Bash under an author's program reads this first. grader/kinds/program/notes.ts has the format of the notes.
[[ -w ${LAB_NOTES-} ]] || return 0

if [[ -z ${LAB_LEADER-} ]]; then
  export LAB_LEADER=$$ NODE_OPTIONS="--require ${BASH_SOURCE[0]%/*}/node.cjs${NODE_OPTIONS:+ $NODE_OPTIONS}"
  printf 'start\t%s\n' "$EPOCHREALTIME" >>"$LAB_NOTES"
fi

if [[ $0 == */bats-exec-* && -n ${LAB_TESTS-} ]]; then
  # bats has a process for each file, and in that one for each test, whose last arguments say which.
  lab_key= lab_name=
  if [[ $0 == *-test ]]; then
    lab_key="${*: -3:1} ${*: -4:1}" lab_name=${*: -4:1} lab_plan=$(<"$LAB_TESTS")$'\n'
    lab_rule=only
    [[ $lab_plan == *$'\n'"$lab_key"$'\n'* ]] && lab_rule=omit
    [[ $lab_plan == "$lab_rule"* ]] && BATS_TEST_SKIPPED='Left out by the grader.' lab_key=
    unset LAB_TESTS
  fi
  printf 'next\t%s\t%s\t%s\n' "$lab_key" "$lab_name" "$EPOCHREALTIME" >>"$LAB_NOTES"
  unset lab_key lab_name lab_plan lab_rule
elif [[ ${0##*/} == bash || $0 == "${CHECKS-}"/* || -f ${CHECKS-}/${0##*/} ]]; then
  # The author's own shell, into which the work may be sourced.
  lab_note_exit() {
    local at file frames= program=
    for ((at = ${#FUNCNAME[@]} - 1; at > 1; at--)); do
      file=${BASH_SOURCE[at]-}
      [[ $file == /* ]] || file=$lab_folder/$file
      [[ ${FUNCNAME[at]} == main && -z $frames && ${BASH_SOURCE[at]-} == "$0" ]] && program=$file
      [[ ${FUNCNAME[at]} == source ]] && frames+=$'\t1' || frames+=$'\t0'
      frames+=:${BASH_LINENO[at - 1]}:$file
    done
    printf 'exit\t%s\t%s%s\n' "$1" "$program" "$frames" >>"$lab_notes"
  }
  # An exec with redirections alone ends nothing.
  lab_note_exec() {
    local replaces='exec +[^ <>&{]' redirects='exec +[0-9]+[<>]'
    if [[ $lab_pid == "$$" && $lab_command =~ $replaces && ! $lab_command =~ $redirects ]]; then lab_note_exit 0; fi
  }
  # A function named exec would undo those redirections as it returned.
  shopt -s expand_aliases
  alias exec='lab_pid=$BASHPID lab_command=$BASH_COMMAND lab_command=$(lab_note_exec) exec'
  exit() {
    local status=$?
    ((BASHPID != $$)) || lab_note_exit "${1-$status}"
    # This gives $? back, for an exit without a number.
    (builtin exit "$status") && :
    builtin exit "$@"
  }
  lab_folder=$PWD lab_notes=$LAB_NOTES
fi
