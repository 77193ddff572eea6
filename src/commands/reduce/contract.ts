/** A task's `contract` says which inputs are valid. This makes a program of it that fails on any other. */
import { functionAround, mainFunctionOf, nameOf } from "../../edits/functions.js";
import { type Node, nodesOf, type Program, parseProgram } from "../../edits/tree.js";
import type { ParsedLanguage } from "../../languages/dialect.js";
import { childOf } from "../../syntax/nodes.js";

const ENTRY_POINT = "_assize_contract";

/** For argument lists the contract is statements on the parameters. For standard input it is a whole program. */
export async function contractProgram(
  contract: string,
  reference: { code: string; language: string; entryPoint?: string },
  form: "calls" | "stdin",
): Promise<{ code: string; entryPoint?: string } | undefined> {
  if (form === "stdin") return { ...reference, code: contract };
  const { code: source, language, entryPoint } = reference;
  const program = await parseProgram({
    source,
    language: language as ParsedLanguage,
    entryPoint: entryPoint?.split(".").at(-1),
  });
  const arrow = shortArrowOf(program);
  const main = arrow ?? mainFunctionOf(program)?.node;
  const [parameters, body] = [childOf(main, "parameters"), childOf(main, "body")];
  if (!body) return undefined;
  if (language !== "python") {
    const text = source.slice(body.start, body.end);
    const checked = `{\n${contract}\n${arrow ? `return ${text};\n}` : text.slice(1)}`;
    return { ...reference, code: source.slice(0, body.start) + checked + source.slice(body.end) };
  }
  // A function of its own, since a reference's recursive calls need not keep the contract.
  const list = source.slice(parameters?.start, parameters?.end).replace(/^\(\s*self\s*,?/, "(");
  const statements = /^\s*$|^(\s*\n)?[ \t]+\S/.test(contract) ? contract : contract.replace(/^/gm, "    ");
  return {
    ...reference,
    code: `${source}\n\ndef ${ENTRY_POINT}${list}:\n${statements}\n`,
    entryPoint: ENTRY_POINT,
  };
}

/** The entry point, if it is an arrow function whose body is an expression. */
function shortArrowOf(program: Program): Node | undefined {
  return nodesOf(program, program.grammar.functions).findLast(
    (node) =>
      node.type === "arrow_function" &&
      childOf(node, "body")?.type !== "statement_block" &&
      !functionAround(program, node) &&
      nameOf(node)?.text === program.entryPoint,
  );
}
