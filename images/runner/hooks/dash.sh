# Does for an author's sh script what bash.sh does for Bash. sh cannot say where a call comes from,
# so `exit` and `exec` are aliases while a sourced file is being read.
[ -z "${BASH_VERSION-}" ] || return 0
lab_folder=$PWD lab_count=0 lab_reading=

# Takes the number of the file that ends the shell, and the exit code.
lab_note_exit() {
  local pid rest file
  read -r pid rest </proc/self/stat
  eval "file=\$lab_file_$1"
  case $file in /*) ;; *) file=$lab_folder/$file ;; esac
  [ "$pid" != $$ ] || printf 'exit\t%s\t%s\t%s:0:%s\n' "$2" "$0" $((${lab_reading:-0} > 0)) "$file" >>"$LAB_NOTES"
}

# Takes that number, the last status, and the exit's own argument.
lab_exit() {
  lab_note_exit "$1" "${3-$2}"
  \exit "${3-$2}"
}

lab_exec() {
  lab_note_exit "$1" 0
  shift
  \exec "$@"
}

# Sets the aliases for the file with this number, or for the author's own script.
lab_watch() {
  local file
  alias exit="lab_exit $1 \$?" exec="lab_exec $1"
  eval "file=\${lab_file_$1-/dev/null}"
  # A function would undo an exec's redirections as it returned.
  [ -n "$1" ] && [ "$(grep -Ecs 'exec[[:blank:]]+[0-9]*[<>]' "$file")" = 0 ] || unalias exec
  [ -n "$1" ] || unalias exit
}

# Takes the count of the caller's arguments, those arguments, and the file.
lab_source() {
  local lab_outer=$lab_reading lab_reading=$((lab_count += 1)) lab_left=$1 lab_each lab_status
  eval "lab_file_$lab_reading=\${$(($1 + 2))}"
  shift
  for lab_each; do
    shift
    [ $((lab_left -= 1)) -lt 0 ] || set -- "$@" "$lab_each"
  done
  lab_watch "$lab_reading"
  eval "\\. \"\$lab_file_$lab_reading\""
  lab_status=$?
  lab_watch "$lab_outer"
  return $lab_status
}

alias .='lab_source $# "$@"'
