/** The tokens of Evtikhiev et al.: words split at camel case, single signs, and one sign for both quotes. */
export function tokensOf(code: string): string[] {
  return (
    code
      .replace(/([a-z])(?=[A-Z])/g, "$1 ")
      .replace(/["']/g, "`")
      .match(/[A-Za-z0-9_]+|\S/gu) ?? []
  );
}
