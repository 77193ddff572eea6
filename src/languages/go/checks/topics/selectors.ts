export const FUNCTION = ":matches(function_declaration, method_declaration)";

/** `names` is a regular expression, in which a dot is a dot. */
export function call(names: string): string {
  return `call_expression[function.text=/^(?:${names.replaceAll(".", "\\.")})$/]`;
}
