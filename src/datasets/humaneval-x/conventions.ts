import type { Conventions } from "../../languages/parts/runner.js";

const words = (text: string): string[] => text.split(" ");

/** How its own harness builds a sample, on which its published scores rest. */
export const HUMANEVAL_X: Conventions = {
  implied: {
    python: [
      ...words("typing.* collections.* math re sys copy datetime itertools collections heapq statistics"),
      ...words("functools hashlib string numpy"),
      "numpy as np",
    ],
    cpp: words("stdlib.h algorithm math.h stdio.h vector string climits cstring iostream"),
  },
  // A capitalised name may come from `typing`.
  impliedNames:
    "[A-Z]\\w*[a-z]\\w*|math|re|sys|copy|datetime|itertools|collections|heapq|statistics|functools|hashlib|string|np|numpy|deque|defaultdict|namedtuple|cast|overload|final",
  standards: { cpp: "gnu++17" },
  managesImports: true,
  isNeverModule: true,
};
