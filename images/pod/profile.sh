# An interactive login lands in the workspace.
case $- in *i*)
  [ "$PWD" != "$HOME" ] || cd "$(cat /var/lib/lab/workspace)" || true
  ;;
esac
