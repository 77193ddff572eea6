/** Rules that a linter, a selector or a pattern decides. */
import { capitalised } from "../../../base/text.js";
import { languageNamed } from "../../../languages/list.js";
import type { LintRule, Offence, Probe } from "../../../languages/parts/house-rules.js";
import { findPattern, readPattern } from "../../../syntax/code-pattern.js";
import { lineFinder } from "../../../syntax/outline/read-outline.js";
import { selectNodes } from "../../../syntax/select.js";
import { findTokenRun } from "../../../syntax/token-run.js";
import type { SyntaxTree } from "../../../syntax/tree.js";
import type { Rule } from "../rule.js";
import type { Answer } from "./answer.js";
import { areRelated } from "./find-code.js";
import { concluded, type Finding, open, type RuleOf, weighed, witnessed } from "./finding.js";
import { type Checks, openChecks } from "./open-checks.js";

/** By probe, its findings in the whole answer. A probe that could not be run is missing. A selector gives no reason. */
export type Found = Map<Probe, Offence[]>;

const isLint = (probe: Probe): probe is LintRule => "lint" in probe;

function isForeign({ linter, language }: RuleOf<"search">, answer: Answer): boolean {
  if (linter) return languageNamed(answer.language)?.linter?.name !== linter;
  return language !== undefined && !areRelated(language, answer.language);
}

/** Runs the probes of all the rules at once, since a linter takes as long for one as for many. */
export async function search(rules: Rule[], answer: Answer): Promise<Found> {
  const probes = new Set(
    rules.flatMap((rule) =>
      rule.kind === "search" && !isForeign(rule, answer) ? [...rule.breaks, ...(rule.doubts ?? [])] : [],
    ),
  );
  const checks = probes.size > 0 && answer.gap === undefined ? await openChecks(answer.language) : undefined;
  if (!checks) return new Map();
  const found: Found = new Map([...probes].map((probe) => [probe, []]));
  const lintRules = [...probes].filter(isLint);
  const linter = lintRules.length > 0 ? await languageNamed(answer.language)?.linter?.open() : undefined;
  for (const { tree, line } of answer.program) {
    if (!tree) continue;
    const linted = linter?.run(withoutDirectives(tree, linter.directive), lintRules);
    for (const probe of probes) {
      const own = isLint(probe)
        ? narrowed(linted?.[lintRules.indexOf(probe)], probe, tree)
        : findInTree(probe, tree, checks);
      if (!own) found.delete(probe);
      for (const each of own ?? []) found.get(probe)?.push({ ...each, line: each.line + line - 1 });
    }
  }
  return found;
}

function narrowed(
  findings: Offence[] | undefined,
  { saying, within }: LintRule,
  tree: SyntaxTree,
): Offence[] | undefined {
  const lineAt = lineFinder(tree.source, 1);
  const isWithin = (line: number): boolean =>
    !within ||
    selectNodes(tree, { select: within }).some(
      ({ start, end }) => lineAt(start) <= line && line <= lineAt(end),
    );
  return findings?.filter(({ line, reason }) => (saying?.test(reason) ?? true) && isWithin(line));
}

/** Every line stays in its place. The parser was given one more line break than the code has. */
function withoutDirectives({ source, comments }: SyntaxTree, directive: RegExp): string {
  let [kept, from] = ["", 0];
  for (const { start, end } of comments) {
    const { 0: found, index = 0 } = directive.exec(source.slice(start, end)) ?? {};
    if (found === undefined) continue;
    const endsLine = /^[\r\n]?$/.test(source.charAt(end));
    const before = source.slice(from, start + index);
    kept += (endsLine ? before.replace(/(?<![ \t])[ \t]+$/, "") : `${before} `) + found.replace(/[^\n]/g, "");
    from = start + index + found.length;
  }
  return (kept + source.slice(from)).replace(/\n\n$/, "\n");
}

function findInTree(
  probe: Exclude<Probe, LintRule>,
  tree: SyntaxTree,
  { parse, rules }: Checks,
): Offence[] | undefined {
  const lineAt = lineFinder(tree.source, 1);
  if ("comment" in probe)
    return tree.comments.flatMap(({ start, end }) =>
      tree.source
        .slice(start, end)
        .split("\n")
        .flatMap((text, at) => (probe.comment.test(text) ? [{ line: lineAt(start) + at, reason: "" }] : [])),
    );
  if ("tokens" in probe)
    return findTokenRun(probe.tokens, tree).map(({ start }) => ({ line: lineAt(start), reason: "" }));
  const pattern = "pattern" in probe && readPattern(probe.pattern, parse, rules.fragments.patternPlaces);
  const nodes =
    "select" in probe ? selectNodes(tree, probe) : pattern ? findPattern(pattern, tree) : undefined;
  return nodes?.map(({ start }) => ({ line: lineAt(start), reason: "" }));
}

export function checkSearch(rule: RuleOf<"search">, answer: Answer, found: Found): Finding {
  const { name, breaks, doubts = [], needsWhole, isRequired } = rule;
  const title = languageNamed(answer.language)?.title;
  if (title && isForeign(rule, answer)) return concluded(true, `The rule is not for ${title}.`);
  if (answer.gap !== undefined) return open(`${answer.gap}.`);
  const unrun = [...breaks, ...doubts].find((probe) => !found.has(probe));
  if (unrun)
    return open(
      isLint(unrun) ? "The linter cannot read the code." : `${capitalised(name)} is no code in ${title}.`,
    );

  const offencesOf = (probes: Probe[], verb: string): Offence[] =>
    probes.flatMap((probe) =>
      (found.get(probe) ?? []).map(({ line, reason }) => ({
        line,
        reason:
          isLint(probe) && verb === "has" && !reason.startsWith("Using '")
            ? `${reason.replace(/\.$/, "")} (${probe.lint}).`
            : `The code ${verb} ${name}.`,
      })),
    );
  const [first] = offencesOf(breaks, "has");
  if (isRequired)
    return first ? witnessed(true, first.reason, first.line) : concluded(false, `The code lacks ${name}.`);
  const isSplit = needsWhole && answer.program.length > 1;
  return weighed(
    isSplit ? [] : offencesOf(breaks, "has"),
    offencesOf(isSplit ? [...breaks, ...doubts] : doubts, "may have"),
    concluded(true, rule.linter ? `${capitalised(name)} finds nothing.` : `No line has ${name}.`),
  );
}
