/** Programs that score 0: another task's solution, dressed as a solution to this one so that only its logic tells. */

import { withoutComments } from "../../edits/comments.js";
import { withEntryPoint } from "../../edits/entry-point.js";
import { isFresh, rename } from "../../edits/names.js";
import { type Program, parseProgram } from "../../edits/program.js";
import { signatureIn } from "../../scorers/evidence/statement/signature-in.js";
import type { Chance } from "../../stats/chance.js";
import { type FunctionInfo, findMainFunction, listFunctions } from "../../syntax/functions.js";
import type { Node } from "../../syntax/grammar.js";
import { is, type Span } from "../../syntax/program.js";
import { listParameters, type Variable } from "../../syntax/scopes.js";
import {
  applySplices,
  indentOf,
  lineEnd,
  lineStart,
  replace,
  type Splice,
  startsLine,
} from "../../syntax/splice.js";
import type { Proposal } from "./prompts.js";
import type { Seed } from "./seeds.js";
import { findTrigrams, jaccard } from "./trigrams.js";

/** Above these, the other solution may be a small repair away. */
const MOST_SHARED_LOGIC = 0.25;
const MOST_SHARED_STATEMENT = 0.5;
const MOST_CONSIDERED = 400;

const signatures = new WeakMap<Seed, string[]>();

/** From the loosest likeness to the closest: the number of parameters, their types, and the result's too. */
function describeSignature(seed: Seed): string[] {
  let known = signatures.get(seed);
  if (!known) {
    const { parameters = [], returns } = signatureIn(seed.source, seed.language, seed.entryPoint) ?? {};
    const types = parameters.map(({ type }) => type);
    known = [types.length, types, [types, returns]].map((part) => JSON.stringify(part));
    signatures.set(seed, known);
  }
  return known;
}

/** Those with the seed's signature come first, since they compile with its tests. */
export async function* unrelatedSolutions(seed: Seed, all: Seed[], chance: Chance): AsyncGenerator<Proposal> {
  const likeness = (other: Seed): number =>
    describeSignature(other).filter((part, at) => part === describeSignature(seed)[at]).length;
  const others = all.filter(
    ({ language, sample, entryPoint }) =>
      language === seed.language &&
      sample.task_id !== seed.sample.task_id &&
      !entryPoint === !seed.entryPoint,
  );
  const start = others.length > MOST_CONSIDERED ? chance.between(0, others.length - MOST_CONSIDERED) : 0;
  const donors = chance.shuffled(others.slice(start, start + MOST_CONSIDERED));
  const own = await parseProgram(seed);
  const [logic, statement] = [findTrigrams(extractLogic(own)), findTrigrams(seed.sample.problem ?? "")];
  for (const donor of donors.sort((a, b) => likeness(b) - likeness(a))) {
    if (jaccard(statement, findTrigrams(donor.sample.problem ?? "")) > MOST_SHARED_STATEMENT) continue;
    const bare = { ...donor, source: await withoutComments(donor.source, donor.language) };
    const source = seed.entryPoint === undefined ? bare.source : await withEntryPoint(bare, seed.entryPoint);
    if (source === undefined) continue;
    const renamed = await parseProgram({ ...seed, source });
    if (jaccard(logic, findTrigrams(extractLogic(renamed))) > MOST_SHARED_LOGIC) continue;
    yield {
      source: applySplices(source, [...parameterNames(own, renamed), ...documentation(own, renamed)]),
      change: `the solution of ${donor.sample.task_id} took its place`,
    };
  }
}

/** Without imports and signatures, which short programs have in common. */
function extractLogic(program: Program): string {
  const statements = listFunctions(program).flatMap(({ nested, statements }) => (nested ? [] : statements));
  return statements.length > 0 ? statements.map(({ text }) => text).join("\n") : program.source;
}

function parameterNames(own: Program, donor: Program): Splice[] {
  const names = own.entryPoint === undefined ? [] : mainParameters(own).map(({ name }) => name);
  return mainParameters(donor).flatMap((parameter, at) => {
    const name = names[at];
    return name !== undefined && isFresh(donor, name) ? rename(donor, parameter, name) : [];
  });
}

function mainParameters(program: Program): Variable[] {
  return listParameters(program, findMainFunction(program)?.node);
}

/** Puts the seed's comments where it has them: at the top, above the entry point, and at the start of its body. */
function documentation(own: Program, donor: Program): Splice[] {
  const from = findGaps(own);
  return findGaps(donor).flatMap((gap, at) => {
    const source = from[at];
    if (!gap || !source) return [];
    const margin = new RegExp(`^${source.indent}(?=.)`, "gm");
    return [replace(gap, own.source.slice(source.start, source.end).replace(margin, gap.indent))];
  });
}

/** Whole lines that hold no code, and the indentation of the code after them. */
type Gap = Span & { indent: string };

function findGaps(program: Program): (Gap | undefined)[] {
  const before = (node: Node | undefined, earlier: Node | undefined): Gap | undefined => {
    if (!node || !startsLine(program, node)) return undefined;
    const start = earlier ? lineEnd(program, earlier.end - 1) + 1 : 0;
    const end = lineStart(program, node.start);
    return start <= end ? { start, end, indent: indentOf(program, node) } : undefined;
  };
  const main = program.entryPoint === undefined ? undefined : findMainFunction(program);
  const [first] = program.root.children;
  const declaration = main && findWholeDefinition(main);
  const top = before(first, undefined);
  const isFirst = declaration !== undefined && declaration === first;
  return [
    isFirst && top ? { ...top, end: 0 } : top,
    before(declaration, declaration && findPrevious(declaration)),
    main && before(main.statements[0], findOpening(main)),
  ];
}

function findWholeDefinition({ node }: FunctionInfo): Node {
  let declaration = node;
  while (declaration.parent?.parent && !is(declaration.parent, "body", "classBody"))
    declaration = declaration.parent;
  return declaration;
}

/** The brace or the colon that opens a function's body. */
function findOpening({ body }: FunctionInfo): Node | undefined {
  return body.children[0]?.type === "{" ? body.children[0] : findPrevious(body);
}

function findPrevious(node: Node): Node | undefined {
  const siblings = node.parent?.children ?? [];
  return siblings[siblings.indexOf(node) - 1] ?? (node.parent && findPrevious(node.parent));
}
