format_version: 1
name: faults
description: 1 less the penalties for the faults that the judge finds. After CodeJudge.
needs: [problem]
if_empty: 0
criteria: >
  Find every way in which the candidate falls short of the task. List each fault once, list only faults that
  you can point to in the code, and do not repair anything.
faults:
  negligible:
    penalty: 0
    covers: a different but valid approach, a missing import, invalid input that is not reported, or wasteful code
  small:
    penalty: 0.05
    covers: an edge case that is missed
  major:
    penalty: 0.5
    covers: wrong logic
  fatal:
    penalty: 1
    covers: a name that is never defined, or code that is unfinished
