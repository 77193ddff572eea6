/** A task's `contract` says which inputs are valid. This makes a program of it that fails on any other. */

import { type Program, parseProgram } from "../../../edits/program.js";
import type { Language } from "../../../languages/language.js";
import { SetUpFault } from "../../../scorers/tests/set-up-fault.js";
import { findMainFunction, findName } from "../../../syntax/functions.js";
import type { Node } from "../../../syntax/grammar.js";
import { childOf } from "../../../syntax/nodes.js";
import { enclosing, is, listNodes } from "../../../syntax/program.js";

const ENTRY_POINT = "_assize_contract";

/** For argument lists the contract is statements on the parameters. For standard input it is a whole program. */
export async function contractProgram(
  contract: string,
  reference: { code: string; language: Language; entryPoint?: string },
  form: "calls" | "stdin",
): Promise<{ code: string; entryPoint?: string } | undefined> {
  if (form === "stdin") return { code: contract, entryPoint: reference.entryPoint };
  const { code: source, language, entryPoint } = reference;
  if (!language.edits)
    throw new SetUpFault(`A contract on arguments cannot be checked in ${language.title}.`);
  const program = await parseProgram({
    source,
    language,
    entryPoint: entryPoint?.split(".").at(-1),
  });
  const { contractFunction } = program.rules.writing;
  const lambda = contractFunction ? undefined : findShortLambda(program);
  const main = lambda ?? findMainFunction(program)?.node;
  const body = childOf(main, "body");
  if (!body) return undefined;
  if (contractFunction) {
    // A function of its own is better, since a reference's recursive calls need not keep the contract.
    const checker = contractFunction(ENTRY_POINT, childOf(main, "parameters")?.text ?? "", contract);
    return { code: `${source}\n\n${checker}\n`, entryPoint: ENTRY_POINT };
  }
  const checked = `{\n${contract}\n${lambda ? `return ${body.text};\n}` : body.text.slice(1)}`;
  return { code: source.slice(0, body.start) + checked + source.slice(body.end), entryPoint };
}

/** The entry point, if it is a lambda whose body is an expression. */
function findShortLambda(program: Program): Node | undefined {
  return listNodes(program, "lambda").findLast(
    (node) =>
      !is(childOf(node, "body"), "body") &&
      !enclosing(node, "function") &&
      findName(program, node)?.text === program.entryPoint,
  );
}
