/** Holds a refactoring or a fix to the code before it, in a language that has calls and no scenarios. */
import { count } from "../../base/text.js";
import { languageNamed } from "../../languages/list.js";
import { type Sample, statementOf } from "../../records/sample.js";
import { columnOf } from "../../records/tests/test-columns.js";
import { isReadable } from "../../replies/readable.js";
import { LEAST_UNPROVED, unproved, weigh } from "./analyse.js";
import { ORIGINAL_COLUMN } from "./blind.js";
import type { Evidence } from "./findings.js";
import type { ProgramRun } from "./observations.js";
import type { Group } from "./observe.js";
import { programOf } from "./program-of.js";
import type { Reading } from "./reading.js";
import { demandsOf } from "./scenarios/demands.js";
import { WEIGHTS } from "./scenarios/weights.js";

/** Changes the `evidence` of the group's samples, which is by position like `samples`. */
export async function holdToOriginal(
  group: Group,
  samples: Sample[],
  evidence: Evidence[],
  reading: Reading,
): Promise<void> {
  const { specification, members, inputSet } = group;
  const first = samples[[...members.keys()][0] ?? -1];
  const language = languageNamed(first?.language);
  if (!first || !isReadable(language) || specification.form !== "calls") return;
  const { name, isShown } = specification.signature;
  if (!isShown && columnOf(first, [ORIGINAL_COLUMN]) === undefined) return;
  const { original: given, pieces, hasStarter } = reading.shownCode(first, language);
  const code = given ?? (isShown && !hasStarter ? pieces.find((piece) => piece.includes(name)) : undefined);
  const change = code === undefined ? "extension" : demandsOf(statementOf(first)).change;
  if (code === undefined || change === "extension") return;

  const program = await programOf(
    { ...first, code, raw: code, completion: undefined },
    language,
    specification,
  );
  const { probes } = inputSet.questions;
  const before = await group.ask(
    program,
    probes.map(({ input }) => input),
  );
  const valid = [...probes.keys()].filter(
    (at) => before[at] && (change === "fix" || (!before[at].failure && probes[at]?.kind !== "far")),
  );
  const departuresOf = ({ answers }: ProgramRun): number[] =>
    valid.filter(
      (at) =>
        answers[at] && answers[at].failure !== "timeout" && answers[at].identity !== before[at]?.identity,
    );
  const runs = [...new Set([...members.values()].map(({ run }) => run))].filter(
    ({ answers }) => answers.length > 0,
  );
  const departures = new Map(runs.map((run) => [run, departuresOf(run)]));

  for (const [position, { run }] of members) {
    const [own, known] = [departures.get(run), evidence[position] as Evidence];
    if (!own || valid.length === 0 || known.isRefuted) continue;
    const others = [...departures].flatMap(([other, found]) => (other === run ? [] : [found]));
    const conclude = (reason: string, probability: number, isRefuted = false): void => {
      evidence[position] = {
        ...known,
        probability,
        cause: undefined,
        stage: "new inputs",
        isRefuted,
        reason,
        facts: [reason, ...known.facts],
        weighing:
          known.weighing && known.probability !== null
            ? { ...known.weighing, lastWord: { up: reason, down: reason } }
            : undefined,
      };
    };
    const faulty = weigh({ breaksDemand: 1 }, WEIGHTS);
    if (change === "fix") {
      if (own.length === 0 && others.some(({ length }) => length > 0))
        conclude(
          "It behaves just as the code that was to be fixed, and other samples do not.",
          unproved(faulty),
        );
      continue;
    }
    // Where every sample departs from the original, the request may have asked for that.
    const [at] = own
      .filter((each) => others.length === 0 || others.some((found) => !found.includes(each)))
      .sort((a, b) => (probes[a]?.shown.length ?? 0) - (probes[b]?.shown.length ?? 0));
    if (at !== undefined) {
      const reason = `For \`${probes[at]?.shown}\` it gives ${run.answers[at]?.shown}, where the original gives ${before[at]?.shown}.`;
      const isProof = !run.answers[at]?.failure && run.inspection.variation.length === 0;
      conclude(reason, isProof ? Math.min(faulty, LEAST_UNPROVED / 2) : unproved(faulty), isProof);
    } else if (own.length === 0)
      conclude(
        `On ${count(valid.length, "input")} it behaves as the original does.`,
        Math.max(known.probability ?? 0, weigh({ allies: Math.LN2 }, WEIGHTS)),
      );
  }
}
