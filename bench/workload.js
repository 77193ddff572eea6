// What the benchmarks of scale share: any number of distinct samples, and a stub that judges them.
import { fork } from "node:child_process";
import { once } from "node:events";

const MODELS = ["small", "medium", "large", "tuned"];
const THINGS = ["orders", "readings", "payments", "visits", "parcels", "bookings", "scores"];

/** A statement of about 600 characters and a chat reply of about 750. No two samples have the same code. */
export function sampleAt(index, samplesPerTask = 10) {
  const task = Math.floor(index / samplesPerTask);
  const things = THINGS[task % THINGS.length];
  const name = `total_${things}_${task}`;
  const problem = `Write a Python function ${name}(${things}, limit). It takes a list of dictionaries, each with a "name" and an
"amount", and returns a list of (name, total) pairs, the largest total first. Leave out every entry whose amount is above
the limit or is missing. Names that differ only in case or in the spaces around them are the same name, and are returned
in lower case. Equal totals are ordered by name. An empty list gives an empty list.

>>> ${name}([{"name": "A", "amount": 2}, {"name": "a ", "amount": ${task % 9}}], 10)
[('a', ${2 + (task % 9)})]`;
  const totals = `totals_${index}`;
  const response = `Here is a function that groups the ${things} by name and sorts the totals:

\`\`\`python
from collections import defaultdict


def ${name}(${things}, limit):
    """Return (name, total) pairs, the largest total first."""
    ${totals} = defaultdict(int)
    for entry in ${things}:
        amount = entry.get("amount")
        if amount is None or amount ${index % 3 ? ">" : ">="} limit:
            continue
        name = entry["name"].strip().lower()
        ${totals}[name] += amount
    # Negating the total sorts it downwards, and the name upwards.
    return sorted(${totals}.items(), key=lambda pair: (-pair[1], pair[0]))
\`\`\`

It makes one pass over the list, so the sort dominates its running time.`;
  const model = MODELS[index % MODELS.length];
  return { id: `s${index}`, task_id: `task/${task}`, model, problem, response, label: index % 3 ? 1 : 0 };
}

/** A one-line function with an example and tests. No two are the same program, and every third is off by one. */
export function runnableAt(index, samplesPerTask = 10) {
  const [task, own] = [Math.floor(index / samplesPerTask), index % samplesPerTask];
  const name = `beyond_${task}`;
  const isRight = index % 3 > 0;
  return {
    id: `s${index}`,
    task_id: `task/${task}`,
    model: MODELS[index % MODELS.length],
    language: "python",
    problem: `Write ${name}(n: int) -> int, which adds ${task} to the absolute value of n.\n\n>>> ${name}(2)\n${task + 2}`,
    code: `def ${name}(n):\n    return abs(n) + ${task + own} - ${isRight ? own : own + 1}\n`,
    tests: `assert ${name}(2) == ${task + 2}\nassert ${name}(-3) == ${task + 3}\n`,
    label: Number(isRight),
  };
}

export function* sampleLines(howMany, samplesPerTask, make = sampleAt) {
  for (let index = 0; index < howMany; index++) yield `${JSON.stringify(make(index, samplesPerTask))}\n`;
}

/** `calls` gives how many have come since it was last asked. The stub ends with the benchmark. */
export async function startStub() {
  const stub = fork(new URL("stub-server.js", import.meta.url));
  const [port] = await once(stub, "message");
  const url = `http://127.0.0.1:${port}/v1`;
  return {
    pid: stub.pid,
    port,
    url,
    flags: ["-m", "correctness", "--judge", "compatible:stub", "--base-url", url],
    async calls() {
      stub.send("calls");
      return (await once(stub, "message"))[0];
    },
    stop: () => stub.disconnect(),
  };
}
