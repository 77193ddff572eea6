/** What the syntax tree says of each of a sample's instructions. */

import type { Answer } from "./checks/answer.js";
import { decide } from "./checks/decide.js";
import { inOrder } from "./checks/finding.js";
import { search } from "./checks/search.js";
import { type Demand, rulesOf } from "./demand.js";
import type { Decision } from "./rule.js";

/** `undefined` for an instruction that is no rule. */
export async function decideAll(
  demands: (Demand | undefined)[],
  answer: Answer | undefined,
): Promise<(Decision | undefined)[]> {
  if (!answer) {
    const reason = "A patch or a set of files is not parsed as one program.";
    return demands.map((demand) => demand && { passed: null, reason });
  }
  const found = await search(
    demands.flatMap((demand) => (demand ? rulesOf(demand) : [])),
    answer,
  );
  return demands.map(
    (demand) =>
      demand &&
      combined(
        demand,
        rulesOf(demand).map((rule) => decide(rule, answer, found)),
      ),
  );
}

/** One failure settles "all", and one pass settles "any". */
export function combined({ kind }: Demand, decisions: Decision[]): Decision {
  const settling = decisions.filter(({ passed }) => passed === (kind === "any"));
  const [first] = settling.toSorted((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);
  const offences = inOrder(settling.flatMap((each) => each.offences ?? []));
  if (first) return offences.length > 0 ? { ...first, offences } : first;
  return (
    decisions.find(({ passed }) => passed === null) ?? {
      ...(decisions[0] as Decision),
      reason: [...new Set(decisions.map(({ reason }) => reason))].join(" "),
    }
  );
}
