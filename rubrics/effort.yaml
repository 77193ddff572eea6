format_version: 1
name: effort
description: How little work would make the code fit for production? After AXIOM; 3 or more means that it works.
needs: [problem]
scale: { min: 0, max: 5 }
if_empty: 0
criteria: >
  Grade how much work the candidate needs before it could be shipped. Function comes first: code that works
  gets 3 or more, however ugly it is. Code that does not work gets 2 or less, and is graded on the size of the
  repair alone.
levels:
  0: broken, and writing it afresh is cheaper than repairing it
  1: broken, and needs a structural repair, such as redoing a whole block
  2: broken, and needs a small local repair, such as a missing boundary check
  3: works, but needs restructuring to be of good quality
  4: works, and needs a small local edit for quality
  5: works, and needs nothing
procedure:
  - Decide whether the candidate meets the task for every valid input. Count only faults that you can point to.
  - Think of the smallest change that would make it fit to ship, and whether that is local or structural.
  - Choose the level that fits.
