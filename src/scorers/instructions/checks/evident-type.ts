/** The type of a value, where the program shows it without any real inference. */
import { lookUp } from "../../../syntax/outline/look-up.js";
import type { Value, Variable } from "../../../syntax/outline/outline.js";
import type { Program } from "./finding.js";

const LONGEST_CHAIN = 6;

export function typeOfValue(value: Value | undefined, program: Program, depth = 0): string | undefined {
  if (!value?.path || depth > LONGEST_CHAIN) return value?.type;
  const {
    outline,
    types: { failure, isConstructor, results },
  } = program;
  const found = lookUp(outline, value.path, value.site);
  if (value.kind === "name")
    return found?.rest.length === 0 ? typeOfVariable(found.variable, program, depth + 1) : undefined;

  const path = found ? value.path : withoutAlias(value.path, program);
  const name = path.at(-1) ?? "";
  const isOwn = path.length === 1 || path[0] === value.site?.routine?.receiver || found !== undefined;
  const own = isOwn ? (outline.routinesNamed.get(name) ?? []).filter((each) => !each.isConstructor) : [];
  if (own.length > 0) {
    const types = own.map(
      (each) => failure?.signals.exec(each.returns ?? "")?.groups?.result ?? each.returns,
    );
    return types.every((type) => type === types[0]) ? types[0] : undefined;
  }
  if ((!found && isConstructor?.(path)) || outline.typesNamed.has(name)) return name;
  return results?.get(path.join(".")) ?? (path.length > 1 ? results?.get(`.${name}`) : undefined);
}

/** After `import math as m`, `m.sqrt` is `math.sqrt`. */
function withoutAlias([head = "", ...rest]: string[], { outline }: Program): string[] {
  const imported = outline.imports.find(({ binding }) => binding?.name === head)?.binding?.path.at(-1);
  return [imported ?? head, ...rest];
}

/** Whether it is the value that stands for none, or that value's type. */
export function isNull(text: string): boolean {
  return /^(?:None|null|undefined)$/.test(text);
}

/** Every value that a variable is given, apart from null and from updates such as `+=`. */
export function valuesOf({ value, later }: Variable): Value[] {
  const given = [
    ...(value ? [value] : []),
    ...later.map((each) => each.value).filter(({ text }) => text !== ""),
  ];
  const real = given.filter(({ text }) => !isNull(text));
  return real.length > 0 ? real : given;
}

export function typeOfVariable(variable: Variable, program: Program, depth = 0): string | undefined {
  return variable.type ?? typeOfValue(valuesOf(variable)[0], program, depth);
}
