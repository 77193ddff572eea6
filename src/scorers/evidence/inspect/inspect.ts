/** What can be told of a sample without running it. */

import { withUnixLineEnds } from "../../../base/text.js";
import type { Language } from "../../../languages/language.js";
import { maskIn } from "../../../languages/mask.js";
import { openReader } from "../../../languages/parse.js";
import type { Variation } from "../../../syntax/library.js";
import { MOST_CHARACTERS_PARSED } from "../../../syntax/syntax.js";
import { isVague } from "../../../values/type.js";
import type { Signature, Specification } from "../specification.js";
import { declarationsIn } from "../statement/declarations.js";
import { named } from "../statement/signature-in.js";
import { listLiveCalls } from "./calls.js";
import { hardCodesExamples } from "./hard-coding.js";
import { findLiveCode } from "./live-code.js";
import { findOutsideNeeds } from "./outside-needs.js";
import { findProblems, type NameProblems } from "./problems.js";
import { roughSkeletonOf, skeletonOf } from "./skeleton.js";
import { ignoresArguments, isStub, isUnwritten } from "./stub.js";
import { findVariation } from "./variation.js";

export interface Inspection extends NameProblems {
  isStub: boolean;
  hardCodesExamples: boolean;
  ignoresArguments: boolean;
  /** One of those three holds, and the task cannot have asked for such code. */
  isHollow: boolean;
  /** Its own signature asks for something that no plain value stands for. */
  takesObjects: boolean;
  /** It gives each parameter a plain type, such as a text or a list of numbers. */
  takesPlainValues: boolean;
  /** The function to call belongs to an object with a state. */
  isMethod: boolean;
  /** It has the signature's parameters in another order. */
  isReordered: boolean;
  /** It was parsed, and no syntax error was found. */
  isWellFormed: boolean;
  variation: Variation[];
  skeleton: string;
  /** Each completes "It needs …", such as "the network (`requests`)". */
  outsideNeeds: string[];
}

const DEEPEST = 400;

/** Code that is too long, too deeply nested or in a language without a `grammar` gets no findings. Running it still tells. */
export async function inspect(
  code: string,
  language: Language,
  specification: Specification,
  { hasStarter = false, compiles = false } = {},
): Promise<Inspection> {
  const entryName =
    specification.form === "calls" ? specification.signature.name.split(".").at(-1) : undefined;
  const shape = maskIn(code, language);
  const own = entryName === undefined ? undefined : named(declarationsIn(code, language), entryName);
  const clean = {
    undefinedNames: [],
    isStub: false,
    hardCodesExamples: false,
    ignoresArguments: false,
    isHollow: false,
    takesObjects: own?.takesValues === false,
    takesPlainValues: own?.takesValues === true && !own.parameters.some(({ type }) => isVague(type)),
    isMethod: entryName !== undefined && !own && /\bclass (?!Solution\b)|\(self\b/.test(shape),
    isReordered:
      specification.form === "calls" && own !== undefined && isReordered(own, specification.signature),
    isWellFormed: false,
    variation: [],
    outsideNeeds: [],
  };
  const unparsed = (): Inspection => ({ ...clean, skeleton: roughSkeletonOf(shape) });
  if (code.length > MOST_CHARACTERS_PARSED) return unparsed();
  const tree = (await openReader(language))?.(withUnixLineEnds(code));
  if (!tree || tree.depth > DEEPEST) return unparsed();
  const whole = specification.form === "none" ? "library" : "script";
  const live = findLiveCode(tree, entryName === undefined ? whole : { entryName });
  const problems = await findProblems(live, language.syntax?.checker, specification.conventions, compiles);
  clean.isWellFormed = problems.syntaxError === undefined;
  const calls = listLiveCalls(live);
  const needs = findOutsideNeeds(
    live,
    calls,
    problems.undefinedNames.map(({ name }) => name),
  );
  // A tree with errors may have lost the very statements that do the work.
  if (tree.hasError) return { ...unparsed(), ...problems, outsideNeeds: needs };
  const flaws = {
    isStub: isStub(live),
    hardCodesExamples: hardCodesExamples(live, specification),
    ignoresArguments: ignoresArguments(live),
  };
  // Outside an exercise, a handler may well return a constant, and a table hold just the rows that are shown.
  const isHollow = hasStarter
    ? Object.values(flaws).includes(true)
    : (flaws.isStub && isUnwritten(live)) || (flaws.hardCodesExamples && !mayBeTable(specification));
  return {
    ...clean,
    ...problems,
    ...flaws,
    isHollow,
    variation: findVariation(live, calls),
    skeleton: skeletonOf(live),
    outsideNeeds: needs,
  };
}

function isReordered(...signatures: [Signature, Signature]): boolean {
  const [own = [], usual = []] = signatures.map(({ parameters }) => parameters.map(({ name }) => name));
  return usual.some((name, at) => own.includes(name) && own[at] !== name);
}

function mayBeTable(specification: Specification): boolean {
  return (
    specification.form === "calls" &&
    specification.examples.every(({ args }) => args.every((each) => typeof each !== "object"))
  );
}
