format_version: 1
name: pass-fail
description: Is the code correct, yes or no? One call analyses and a second concludes. After CodeJudge.
needs: [problem]
labels: { "yes": 1, "no": 0 }
if_empty: 0
analysis: >
  Work out what the task requires, then follow the candidate's logic and say, requirement by requirement,
  whether it is met. Do not repair or rewrite the code. Be brief, and end with your conclusion.
criteria: >
  You are given a reviewer's analysis of some code, and not the code itself. Report what the analysis finds.
levels:
  "yes": it finds that the code meets all of the task's requirements
  "no": it finds that the code misses at least one
