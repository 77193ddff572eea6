/** How many samples break each rule. It is what a team asks first. */
import { count, formatCount, shorten, shortenInside } from "../../../base/text.js";
import type { Content } from "../../../report/blocks.js";
import { column, table } from "../../../report/table.js";
import { soft, strong, type Text, toned, withCode } from "../../../report/text.js";
import type { RuleCount } from "../../../runs/check-stats.js";
import type { MetricSummary } from "../../../runs/summary.js";
import { rankedModels } from "./wording.js";

const MOST_RULES = 60;
const MOST_MODELS = 4;
const LONGEST_RULE = 200;

export function describeRuleCounts({
  by_rule: rules,
  rule_samples: samples,
}: MetricSummary): string | undefined {
  if (!rules || !samples) return undefined;
  const broken = rules.filter((rule) => rule.broken > 0).length;
  const open = rules.filter((rule) => rule.open > 0).length;
  const rest = open > 0 ? ` ${count(open, "rule")} ${open === 1 ? "has" : "have"} open checks.` : "";
  if (broken === 0) return `No sample ${open > 0 ? "is known to break" : "breaks"} a rule.${rest}`;
  const who = `${formatCount(samples.breaking)} of ${count(samples.total, "sample")}`;
  return `${formatCount(broken)} of ${count(rules.length, "rule")} ${broken === 1 ? "is" : "are"} broken, by ${who}.${rest}`;
}

/** The rules that are broken most come first. */
export function ruleCounts(metric: MetricSummary): Content {
  const rules = (metric.by_rule ?? []).toSorted((a, b) => b.broken - a.broken || b.open - a.open);
  const models = rankedModels(metric);
  const byModel = models.length > 1 && models.length <= MOST_MODELS ? models : [];
  const rest = rules.length - MOST_RULES;
  return table(
    rules.slice(0, MOST_RULES),
    [
      column("rule", ({ text }) => withCode(shorten(text.replace(/\s+/g, " "), LONGEST_RULE)), {
        holds: "words",
      }),
      column("broken", ({ broken }) => (broken > 0 ? strong(formatCount(broken), "bad") : soft("0"))),
      ...byModel.map(([model, { by_rule: own }]) =>
        column<RuleCount>(
          // Two models' names may differ only at their ends.
          `by ${shortenInside(model, 27).replaceAll("\n", "")}`,
          ({ text }) => own?.find((each) => each.text === text)?.broken,
        ),
      ),
      column("lines", ({ lines }) => unlessNone(lines)),
      column("followed", ({ followed }) => followed),
      rules.some(({ open }) => open > 0) &&
        column("open", ({ open }) => (open > 0 ? toned(formatCount(open), "warn") : "")),
      rules.some(({ judged }) => judged > 0) && column("by the judge", ({ judged }) => unlessNone(judged)),
    ],
    {
      title: "Samples that break each rule",
      isWhole: true,
      note: rest > 0 ? `${count(rest, "more rule")} can be found under by_rule in summary.json.` : undefined,
    },
  );
}

function unlessNone(amount: number): Text {
  return amount > 0 ? formatCount(amount) : "";
}
