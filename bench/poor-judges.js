// Scripted judges that `verdict` must come to no harm from. They are made from a good judge's recorded calls.
import { lotOf } from "../build/stats/random.js";
import { fakeJudge } from "../dist/testing/fake-judge.js";

/** The first fenced block of a prompt. */
const statementIn = (prompt) => /^Task:\n(`{3,})\n(.*?)\n\1$/ms.exec(prompt)?.[2] ?? "";

/** A third of its results are wrong, but none for an input that could be one of the statement's examples. */
const spoil = (programs, statement) => `${programs}
\`\`\`python
import re, zlib
right = globals().get("solve")
def solve(x):
    result = right(x)
    words = iter(re.findall(r"\\w+", ${JSON.stringify(statement)}))
    if all(word in words for word in re.findall(r"\\w+", str(x))) or zlib.crc32(repr(x).encode()) % 3:
        return result
    if isinstance(result, bool):
        return not result
    return result + 1 if isinstance(result, (int, float)) else result * 2 if result else result
\`\`\``;

export async function poorJudges(calls) {
  const written = calls.filter(({ user }) => user.endsWith("Write the test programs."));
  const programs = new Map(written.map(({ user, reply }) => [statementIn(user), reply]));
  const pick = (items, ...key) => items[lotOf(1, ...key) % items.length];
  const grade = ({ prompt }) => {
    const example = /^x = (.*)\nresult = /m.exec(prompt)?.[1] ?? "1";
    const input = example.replace(/\d+/g, (digits, at) => pick([digits, "1", "2", "5"], prompt, at));
    const expected = pick(["0", "1", "True", "[]"], prompt, "result");
    return JSON.stringify({
      correctness: pick([0, 1, 2, 3, 4], prompt),
      reason: "A guess.",
      input,
      expected,
    });
  };
  const scripts = {
    "a random judge": ({ prompt }) => pick([...programs.values()], prompt),
    "a judge that writes wrong programs": ({ prompt }) =>
      spoil(programs.get(statementIn(prompt)), statementIn(prompt)),
  };
  const opened = await Promise.all(
    Object.values(scripts).map((write) =>
      fakeJudge((call) => (call.kind === "tests" ? write(call) : grade(call))),
    ),
  );
  return {
    judges: Object.fromEntries(Object.keys(scripts).map((name, at) => [name, { judge: opened[at].judge }])),
    close: () => Promise.all(opened.map(({ close }) => close())),
  };
}
