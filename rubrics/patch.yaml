format_version: 1
name: patch
description: Does the diff solve its problem, and do nothing else?
needs: [problem, patch]
scale: { min: 0, max: 4 }
if_empty: 0
criteria: >
  The candidate is a diff against a repository: lines that start with "-" are removed, and lines that start
  with "+" are added. Grade whether it solves the problem in the task and leaves everything else alone. You see
  only the diff, so assume that the code around it exists and works. Tests that are added for the problem are
  part of the job. Weakening or deleting tests, or special-casing the reported example, solves nothing.
levels:
  0: does not address the problem, or only hides it
  1: changes the right area, but the problem remains or something else breaks
  2: solves part of the problem, or only the reported case
  3: solves the problem, but misses an edge case or also makes unrelated changes
  4: solves the problem at its cause, and does nothing else
procedure:
  - Work out from the task what behaviour is wrong and what is wanted instead.
  - Work out what each hunk changes, and whether the wanted behaviour follows.
  - Look for what the change could break, and for edits and stray files that the problem does not call for.
  - Choose the level that fits.
