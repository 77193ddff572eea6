format_version: 1
name: correctness
description: Does the code do what the task asks? After ICE-Score.
needs: [problem]
scale: { min: 0, max: 4 }
if_empty: 0
criteria: >
  Grade functional correctness alone: whether the candidate gives the right result for every input that the
  task allows. Length, style and speed do not count.
levels:
  0: nonsense or a stub; no test would pass
  1: an attempt at the task, but wrong on most inputs
  2: right on some ordinary inputs and wrong on others
  3: right on ordinary inputs, but wrong on an edge case
  4: right on every input
procedure:
  - Work out exactly what the task requires, and think of unit tests for it, with edge cases.
  - Trace the candidate line by line on those tests.
  - Choose the level that fits.
