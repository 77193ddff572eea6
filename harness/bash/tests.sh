# Loads the sample, and then the tests, which are `$0`. Arguments, after this file: the file to load, unless the tests
# start the sample themselves, and the entry point. Assize has added `assize_held` and `assize_broke` to the tests' checks.
source "${BASH_SOURCE[0]%/*}/frames.sh"
readonly assize_harness=${BASH_SOURCE[0]} assize_tests=$0 assize_sample=$2 assize_entry=$3
set --

assize_note() { builtin printf '%s' "$2" >|"$ASSIZE_NOTES-$1"; }

# Sets `assize_place` to the innermost line of the tests, or to the call of their own `assert_equal` if it is inside that.
assize_locate() {
  local at line=0 text IFS=$' \t\n'
  for ((at = 1; at < ${#BASH_SOURCE[@]}; at++)); do
    [[ ${BASH_SOURCE[at]} == "$assize_tests" ]] || continue
    line=${BASH_LINENO[at - 1]}
    [[ ${FUNCNAME[at]} =~ ^_?(assert|expect|check|fail|verify) ]] || break
  done
  for ((at = 0; at < line; at++)); do read -r text || break; done <"${assize_tests%/*}/assize-written"
  assize_place=
  ((line == 0)) || assize_place=" (line $line of the tests: $text)"
}

assize_fail() {
  assize_locate
  assize_note reported ''
  if [[ -s $ASSIZE_NOTES-absent ]]; then
    assize_send "Te$(<"$ASSIZE_NOTES-absent"): command not found$assize_place"
  else
    assize_send "T$1$assize_place"
  fi
}

assize_held() { assize_send Tp; }

# A check that is part of a condition has not failed. Only the trap ERR can tell, since it does not fire there.
assize_broke() {
  local previous
  previous=$(trap -p ERR)
  trap 'assize_fail "fAssertionError: a check failed"' ERR
  false
  trap - ERR
  eval "$previous"
  return 1
}

# The tests' own `assert_equal` often says `return 1`, which nothing looks at.
assize_returning() {
  [[ ${FUNCNAME[1]} =~ assert|expect|check|test|verify|fail ]] && { assize_broke; }
  return 0
}

# Under `set -e`, this is the shell's last word.
assize_erred() {
  [[ $- == *e* && $BASH_SUBSHELL == 0 ]] || return 0
  assize_locate
  local kind=fAssertionError
  [[ ${BASH_SOURCE[1]} == "$assize_tests" && $1 != 12[67] ]] || kind=eError
  assize_note errexit "T$kind: a command failed with status $1$assize_place"
}

# A script may exit below its functions, as when it has no arguments. That ends its loading, and not the tests.
assize_leave_sample() {
  shopt -s extdebug
  trap '[[ ${BASH_SOURCE[0]} == "$assize_harness" ]] || return 2' DEBUG
}

assize_exit() {
  local status=$1
  ((BASH_SUBSHELL == 0)) || builtin exit "$status"
  if [[ ${BASH_SOURCE[2]} != "$assize_tests" && ${BASH_SOURCE[2]} != "$assize_harness" && -n ${BASH_SOURCE[2]} ]]; then
    assize_note sample-exit ''
  else
    assize_note end ''
    [[ $status == 0 || -f $ASSIZE_NOTES-reported ]] || assize_fail "fAssertionError: the tests exited with status $status"
  fi
  builtin exit "$status"
}

readonly -f assize_send assize_note assize_locate assize_fail assize_held assize_broke assize_returning assize_erred assize_exit

if [[ -n $assize_sample ]]; then
  exit() {
    ((BASH_SUBSHELL == 0)) || builtin exit "$@"
    assize_leave_sample
  }
  # In a condition, the sample's `set -e` ends nothing.
  source "$PWD/$assize_sample" || :
  builtin trap - DEBUG EXIT ERR RETURN
  for assize_name in '[' builtin eval exit false local read return set shopt source test trap true; do
    [[ $assize_name == "$assize_entry" ]] || unset -f "$assize_name"
  done
  shopt -u extdebug
  set +eu --
  IFS=$' \t\n'
  cd "${assize_tests%/*}"
  if [[ -n $assize_entry ]] && ! declare -F "$assize_entry" >/dev/null; then
    assize_send "Xthe code defines no function named $assize_entry"
    builtin exit 0
  fi
fi
assize_send L

exit() { assize_exit "${1:-$?}"; }

# A missing function prints nothing and returns a failure, which is just what some checks expect.
command_not_found_handle() {
  assize_not_found "$1"
  [[ ${BASH_SOURCE[1]-} != "${assize_tests-none}" ]] || assize_fail "e$1: command not found"
  return 127
}

set -E
trap 'assize_erred $?' ERR
source "$assize_tests"
assize_status=$?
assize_note end ''
builtin exit "$assize_status"
