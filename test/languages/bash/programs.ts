import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `act() {
  local mode=$1 n=$2
  case $mode in
    1) result=$n; return ;;
    2) echo boom >&2; exit 3 ;;
    3) exit 0 ;;
    5) printf 'noise%.0s' {1..50000} ;;
  esac
  while ((mode == 4)); do
    :
  done
  result=$((2 * n))
}
`,
  tests: (mode) => `act ${mode} 1\n[[ $result == 2 ]]\necho done\n`,
  script: `#!/bin/bash
read -r mode n
while ((mode == 4)); do :; done
((mode == 3)) || echo $((2 * n + (mode == 1)))
exit $((mode == 2 ? 7 : 0))
`,
  twoFiles: {
    code: 'source "$(dirname "$0")/helper.sh"\ntwice 21\n',
    files: { "helper.sh": "twice() { echo $((2 * $1)); }\n" },
  },
  broken: "act() {\n  if true; then\n}\n",
  masked: `# HIDDEN
SHOWN "$(HIDDEN "HIDDEN ')" ')') \${HIDDEN:-"HIDDEN"}" $# SHOWN $'HIDDEN \\'' 'HIDDEN \\' \\" SHOWN#SHOWN
cat <<-'TEXT' | SHOWN $((1 << SHOWN))
HIDDEN '
\tTEXT
SHOWN # HIDDEN
`,
};
