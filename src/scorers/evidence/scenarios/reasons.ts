/** What scenarios showed, in sentences that a person can check. */
import { count } from "../../../base/text.js";
import { sum } from "../../../stats/describe.js";
import type { Evidence, Stage } from "../findings.js";
import { flawsIn } from "../wording.js";
import { deedOf, showLines, showOutcomes } from "./deeds.js";
import type { Case } from "./features.js";
import type { Probe, Run, Seen } from "./seen.js";
import type { SteadyLine } from "./shapes.js";

const MOST_CASES = 3;

/** The gravest finding decides. */
export function aboutCase(
  own: Case,
  cases: Case[],
  seen: Seen,
): Pick<Evidence, "reason" | "facts" | "retold" | "stage"> {
  const { run, faults } = own;
  const at = (stage: Stage, texts: string[]): { stage: Stage; text: string }[] =>
    texts.slice(0, MOST_CASES).map((text) => ({ stage, text }));
  const ofFaults = (holds: (fault: Case["faults"][number]) => boolean): ReturnType<typeof at> =>
    faults
      .filter(holds)
      .slice(0, MOST_CASES)
      .map(({ name, text, isProof }) => ({
        stage: isProof && name !== "breaksDemand" ? "examples" : "new inputs",
        text,
      }));
  const isGrave = ({ isProof, name }: Case["faults"][number]): boolean =>
    isProof || (name !== "missedByAll" && name !== "neverRaises");
  const against = [
    ...ofFaults(isGrave),
    ...at("code", flawsIn(run.inspection)),
    ...at("new inputs", dissentOf(own, cases, seen)),
    ...ofFaults((fault) => !isGrave(fault)),
  ];
  const favour = [...examplesOf(own), ...agreementOf(own, cases, seen)];
  return {
    stage: against[0]?.stage ?? (own.standing.compared.length > 0 ? "new inputs" : "examples"),
    reason: against[0]?.text ?? favour.join(" "),
    facts: [...against.map(({ text }) => text), ...favour],
    retold: favour,
  };
}

export function aboutNothing({ lines }: Run, hasRun: boolean, { probes }: Seen): string {
  const failure = lines.flat().find(({ raised }) => raised);
  if (probes.length === 0 || lines.length === 0) return "The code loads, but nothing says how to run it.";
  return hasRun || !failure
    ? "The statement has no example that could be checked, and no other sample could be compared with this one."
    : `The code takes none of the inputs that were tried, and no other sample does: it ${deedOf(failure)}`;
}

function examplesOf({ met, tried }: Case): string[] {
  if (tried === 0) return ["The statement has no example that could be checked."];
  return [
    met === tried
      ? `It meets the statement's ${met === 1 ? "example" : count(met, "example")}.`
      : `It meets ${met} of the statement's ${count(tried, "example")}.`,
  ];
}

/** Where it has no majority: first the lines with the most against it, and then the shortest. */
function dissentOf(
  { run, standing }: Case,
  cases: Case[],
  { probes, leeway, original, demands }: Seen,
): string[] {
  if (original && demands.change === "refactoring") return [];
  const others = sum(cases.map(({ samples }) => samples)) - 1;
  return standing.disputes
    .filter(({ share, probe }) => share <= 0.5 && probes[probe]?.kind !== "far")
    .map((dispute) => ({ ...dispute, shown: showLines(probes[dispute.probe] as Probe, dispute.line) }))
    .sort((a, b) => b.rival.samples - a.rival.samples || a.shown.length - b.shown.length)
    .slice(0, MOST_CASES)
    .map(({ probe, line, rival, shown }) => {
      const own = run.lines[probe]?.[line] as SteadyLine;
      const [ours, theirs] = showOutcomes(own, rival.line, leeway);
      const deed =
        rival.samples === 1
          ? theirs
          : theirs
              .replace(/^does\b/, "do")
              .replace(/^crashes/, "crash")
              .replace(/^(\w+)s\b/, "$1");
      return `For ${shown} it ${ours}; ${rival.samples} of ${count(others, "other sample")} ${deed}.`;
    });
}

function agreementOf(own: Case, cases: Case[], { original, demands }: Seen): string[] {
  const { compared, differences } = own.standing;
  if (compared.length === 0) return [];
  const scenarios = count(compared.length, "scenario");
  if (
    original &&
    demands.change === "refactoring" &&
    !own.faults.some(({ name }) => name === "breaksDemand" || name === "missedByAll")
  )
    return [`In ${scenarios} it behaves as the original does.`];
  const [alike, all] = [cases.filter(({ run }) => !differences.has(run)), cases].map(
    (some) => sum(some.map(({ samples }) => samples)) - 1,
  );
  return [`In ${scenarios} it agrees throughout with ${alike} of ${count(all as number, "other sample")}.`];
}
