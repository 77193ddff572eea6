import { groupBy } from "../../../base/group-by.js";
import { type Outline, segmentsOf, type TypeDefinition } from "../../../syntax/outline/outline.js";

const ENUM_BASE = /^(?:(?:Int|Str|Repr)?Enum|(?:Int)?Flag|(?:Text|Integer)Choices)$/;
const INTERFACE_BASE = /^(?:ABC|ABCMeta|Protocol|Interface)$/;

/** Python has one `class` for all kinds of type. Its bases tell which kind it is. */
export function classifyClasses(outline: Outline): void {
  const imported = new Map(outline.imports.map(({ binding }) => [binding?.name, binding?.path.at(-1)]));
  const methods = groupBy(outline.routines, ({ owner }) => owner);
  const known = new Map<string, TypeDefinition>();
  for (const type of outline.types) {
    if (type.kind !== "class") continue;
    type.bases = type.bases.map((base) => imported.get(base) ?? base);
    const bases = type.bases.map((base) => segmentsOf(base).at(-1) ?? "");
    const own = methods.get(type.name) ?? [];
    const isAbstract = own.length > 0 && own.every((method) => method.isAbstract || method.isConstructor);

    if (bases.some((base) => ENUM_BASE.test(base) || known.get(base)?.kind === "enum")) type.kind = "enum";
    else if (bases.some((base) => INTERFACE_BASE.test(base) && !known.has(base))) type.kind = "interface";
    else if (own.length === 0)
      type.resemblesInterface = bases.length === 0 && !outline.members.get(type.name)?.size;
    else type.resemblesInterface = isAbstract && own.some((method) => !method.isConstructor);
    known.set(type.name, type);
  }
  const enums = new Set(outline.types.filter(({ kind }) => kind === "enum").map(({ name }) => name));
  outline.variables = outline.variables.filter(({ owner, routine }) => routine || !enums.has(owner ?? ""));
}
