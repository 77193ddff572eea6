/** Faults in one call. */
import type { Site } from "../edit.js";
import { type Call, callsOf, definesFunction, operandText, opposites } from "../expressions.js";
import { breakTargetOf } from "../flow.js";
import { wordSet } from "../grammar.js";
import { variableNamed, variableOf } from "../scopes.js";
import { becomes, quoted } from "../sites.js";
import { replace, swap } from "../splice.js";
import { type Node, nodesOf, type Program } from "../tree.js";
import { isTyped, kindOf, typeOf } from "../types.js";
import { deletion } from "./statements.js";

/** Those where order does not matter, or where another order is no plausible slip. */
const UNSWAPPED = wordSet(
  "min max Min Max gcd swap equals isinstance make append map filter reduce getattr Sprintf Printf printf format",
);

export function swapArguments(program: Program): Site[] {
  const canSwap = (first: Node, second: Node) => {
    if (first.text === second.text) return false;
    if ([first, second].some(({ type }) => /keyword|splat|spread|variadic|lambda|function|func_/.test(type)))
      return false;
    if (isTyped(program))
      return typeOf(program, first) !== undefined && typeOf(program, first) === typeOf(program, second);
    const kinds = [kindOf(program, first), kindOf(program, second)];
    return kinds.includes(undefined) || kinds[0] === kinds[1];
  };
  return callsOf(program)
    .filter(({ name }) => !UNSWAPPED.has(name.text))
    .flatMap(({ name, args }) =>
      args.slice(1).flatMap((second, index) => {
        const first = args[index] as Node;
        const change = `${quoted(first.text)} and ${quoted(second.text)} changed places in the call of ${quoted(name.text)}`;
        return canSwap(first, second) ? [{ change, splices: swap(first, second) }] : [];
      }),
    );
}

const OPPOSITE_CALLS = opposites(`min/max Min/Max min_element/max_element any/all some/every anyMatch/allMatch
  any_of/all_of floor/ceil Floor/Ceil lower/upper islower/isupper tolower/toupper ToLower/ToUpper IsLower/IsUpper
  toLowerCase/toUpperCase isLowerCase/isUpperCase startswith/endswith startsWith/endsWith HasPrefix/HasSuffix
  lstrip/rstrip trimStart/trimEnd TrimLeft/TrimRight indexOf/lastIndexOf Index/LastIndex front/back
  naturalOrder/reverseOrder`);

export function exchangeOpposites(program: Program): Site[] {
  const calls = callsOf(program).flatMap(({ name, receiver }) => {
    const other = OPPOSITE_CALLS.get(name.text);
    if (!other || definesFunction(program, name.text) !== definesFunction(program, other)) return [];
    const isShadowed = !receiver && !variableOf(program, name) && variableNamed(program, other, name);
    return isShadowed && program.dialect !== "java" ? [] : [becomes(name, other)];
  });
  const jumps = nodesOf(program, wordSet("break_statement continue_statement"))
    .filter(
      (jump) =>
        program.grammar.loops.has(breakTargetOf(program, jump)?.type ?? "") &&
        !jump.children.some(({ named }) => named),
    )
    .map((jump) => becomes(jump.children[0] ?? jump, jump.type === "break_statement" ? "continue" : "break"));
  return [...calls, ...jumps];
}

/** As in `abs(x)`, `x.trim()` and `sort(x);`. */
const ON_ARGUMENT =
  wordSet(`abs fabs Abs sorted reversed round Round floor Floor ceil Ceil trunc tolower toupper ToLower
  ToUpper TrimSpace Trim toLowerCase toUpperCase`);
const ON_RECEIVER =
  wordSet(`strip lstrip rstrip lower upper casefold trim toLowerCase toUpperCase sort toSorted sorted
  distinct reverse normalize`);
const IN_PLACE = wordSet("sort stable_sort reverse Sort Ints Strings Float64s Slice SliceStable");

export function dropNormalisingCall(program: Program): Site[] {
  return callsOf(program).flatMap((call) => {
    const { node, name } = call;
    if (node.parent?.type === "expression_statement")
      return IN_PLACE.has(name.text) ? deletion(program, node.parent) : [];
    const kept = normalisedIn(program, call);
    if (!kept) return [];
    const standsFree =
      /^(argument_list|arguments|return_statement|assignment|expression_list|\w+_declarator)$/.test(
        node.parent?.type ?? "",
      );
    const text = standsFree || kept.type === "generator_expression" ? kept.text : operandText(kept);
    return [{ change: `The call of ${quoted(name.text)} went`, splices: [replace(node, text)] }];
  });
}

function normalisedIn(program: Program, { name, receiver, args: [first] }: Call): Node | undefined {
  const isLibrary = !receiver || /^(Math|math|strings|unicode|Character|np)$/.test(receiver.text);
  if (!isLibrary) return ON_RECEIVER.has(name.text) ? receiver : undefined;
  // Java's `round` also changes the type.
  if (program.dialect === "java" && name.text === "round") return undefined;
  return ON_ARGUMENT.has(name.text) && !/keyword|splat|spread/.test(first?.type ?? "") ? first : undefined;
}
