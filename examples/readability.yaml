name: readability
description: How easy the code is to read and to change.
scale: { min: 1, max: 5 }
criteria: Grade how the code reads. Whether it is correct does not count.
dimensions:
  naming:
    criteria: Names say what things are for.
    levels: { 1: misleading or meaningless, 3: understandable with effort, 5: self-explanatory }
  structure:
    criteria: The control flow is as simple as the task allows.
    weight: 2
examples:
  - code: "def f(a): return [b for b in a if not b % 2]"
    score: { naming: 1, structure: 5 }
    reason: One clear expression, but no name says anything.
