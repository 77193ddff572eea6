import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `import os
def act(mode, numbers):
    if mode == 1: return numbers
    if mode == 2: raise ValueError("boom")
    if mode == 3: os._exit(0)
    while mode == 4: pass
    doubled = [2 * n for n in numbers]
    if mode == 5:
        print("noise" * 50000)
        numbers.clear()
    return doubled
`,
  tests: (mode) => `assert act(0, [4]) == [8]\nassert act(${mode}, [1]) == [2]\n`,
  echo: "def echo(text, ratio, big):\n    return [text + '!', repr(ratio * 2), str(big + 1)]\n",
  ratio: "def ratio(a, b):\n    return a / b if b else float('nan')\n",
  script:
    "import sys\nmode, n = map(int, input().split())\nwhile mode == 4: pass\nif mode != 3: print(2 * n + (mode == 1))\nsys.exit(7 if mode == 2 else 0)\n",
  broken: "def act(mode, numbers:\n    return\n",
  masked: '# HIDDEN\nSHOWN = \'HIDDEN # "\' + """HIDDEN\n\'HIDDEN"""; SHOWN\n',
  twoFiles: {
    code: "from helper import twice\nprint(twice(21))\n",
    files: { "helper.py": "def twice(n):\n    return 2 * n\n" },
  },
};
