# Does for an author's sh script what bash.sh does for Bash. sh cannot say where a call comes from,
# so `exit` is an alias while a sourced file is being read.
[ -z "${BASH_VERSION-}" ] || return 0
lab_folder=$PWD lab_count=0 lab_reading=

# Takes the number of the file that holds the exit, the last status, and the exit's own argument.
lab_exit() {
  local pid rest file
  read -r pid rest </proc/self/stat
  eval "file=\$lab_file_$1"
  case $file in /*) ;; *) file=$lab_folder/$file ;; esac
  [ "$pid" != $$ ] || printf 'exit\t%s\t%s\t%s:0:%s\n' "${3-$2}" "$0" $((${lab_reading:-0} > 0)) "$file" >>"$LAB_NOTES"
  \exit "${3-$2}"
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
  alias exit="lab_exit $lab_reading \$?"
  eval "\\. \"\$lab_file_$lab_reading\""
  lab_status=$?
  if [ -n "$lab_outer" ]; then alias exit="lab_exit $lab_outer \$?"; else unalias exit; fi
  return $lab_status
}

alias .='lab_source $# "$@"'
