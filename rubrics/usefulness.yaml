format_version: 1
name: usefulness
description: How much would the code help the person who asked? After ICE-Score.
needs: [problem]
scale: { min: 0, max: 4 }
if_empty: 0
criteria: >
  Grade usefulness alone: how much of the work the candidate saves a programmer who has this task.
levels:
  0: unrelated to the task
  1: on the topic, but starting over would be less work
  2: worth keeping, though it needs large edits for its size
  3: needs only small edits
  4: does the job as it stands
procedure:
  - Work out what the task requires.
  - Check the candidate against each requirement, and see what would have to change.
  - Choose the level that fits.
