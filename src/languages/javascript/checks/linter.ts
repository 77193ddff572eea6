/** The rules of ESLint and typescript-eslint. The `Linter` class is given its settings, and reads no file. */
import { createRequire } from "node:module";
import type * as ESLint from "eslint";
import { messageOf } from "../../../base/errors.js";
import { lazy } from "../../../base/lazy.js";
import type { Linter, LintRule, Offence } from "../../parts/house-rules.js";

const TYPED = "@typescript-eslint/";
/** Beside those of Node.js itself. */
const GLOBALS =
  "window self document navigator location localStorage sessionStorage alert require module exports";

const require = createRequire(import.meta.url);
const load = lazy(() => {
  const { Linter: Engine }: typeof ESLint = require("eslint/universal");
  const names = [...Object.getOwnPropertyNames(globalThis), ...GLOBALS.split(" ")];
  return {
    engine: new Engine(),
    parser: require("@typescript-eslint/parser") as ESLint.Linter.Parser,
    own: require("eslint/use-at-your-own-risk").builtinRules as Map<string, ESLint.Rule.RuleModule>,
    typed: require("@typescript-eslint/eslint-plugin/use-at-your-own-risk/rules") as Record<
      string,
      ESLint.Rule.RuleModule
    >,
    globals: Object.fromEntries(names.map((name) => [name, "readonly" as const])),
  };
});

export const linter: Linter = { directive: /^\/[/*]\s*eslint[-\s].*/s, run, complain };

function ruleNamed(name: string): ESLint.Rule.RuleModule | undefined {
  const { own, typed } = load();
  const short = name.replace(TYPED, "");
  const ofTypes = Object.hasOwn(typed, short) ? typed[short] : undefined;
  return name.startsWith(TYPED) ? ofTypes : (own.get(name) ?? ofTypes);
}

/** A configuration's list of options starts with a severity, which may be copied along. */
function optionsOf({ options = [] }: LintRule): unknown[] {
  const all: unknown[] = [options].flat();
  const [first] = all;
  // Alone, a number is a limit.
  const isSeverity =
    typeof first === "number" ? all.length > 1 && first <= 2 : first === "error" || first === "warn";
  return isSeverity ? all.slice(1) : all;
}

/** Each rule goes by its position, so that one can be run twice with other options. */
function verify(code: string, rules: LintRule[], filename: string): ESLint.Linter.LintMessage[] {
  const { engine, parser, globals } = load();
  const config: ESLint.Linter.Config = {
    files: [filename],
    languageOptions: { parser, globals },
    plugins: {
      house: { rules: Object.fromEntries(rules.map(({ lint }, at) => [at, ruleNamed(lint)])) as never },
    },
    rules: Object.fromEntries(rules.map((rule, at) => [`house/${at}`, ["error", ...optionsOf(rule)]])),
  };
  return engine.verify(code, [config], { filename, allowInlineConfig: false });
}

function run(code: string, rules: LintRule[]): Offence[][] | undefined {
  // Markup and casts in angle brackets exclude each other.
  for (const filename of ["sample.tsx", "sample.ts"]) {
    try {
      const messages = verify(code, rules, filename);
      if (messages.some(({ fatal }) => fatal)) continue;
      return rules.map((_, at) =>
        messages
          .filter(({ ruleId }) => ruleId === `house/${at}`)
          .map(({ line, message }) => ({ line, reason: message })),
      );
    } catch {
      // A rule can overflow the stack on deep code.
      return undefined;
    }
  }
  return undefined;
}

function complain(rule: LintRule): string | undefined {
  const found = ruleNamed(rule.lint);
  if (!found)
    return `neither ESLint nor typescript-eslint has a rule "${rule.lint}", and no other plug-in is loaded. Name one such as eqeqeq, or write a sentence.`;
  const { requiresTypeChecking } = (found.meta?.docs ?? {}) as { requiresTypeChecking?: boolean };
  // Only one of that rule's options needs types.
  if (requiresTypeChecking && !rule.lint.endsWith("naming-convention"))
    return `${rule.lint} needs a whole project's types, which a sample lacks. Write a sentence for the judge.`;
  try {
    verify("", [rule], "sample.ts");
    return undefined;
  } catch (error) {
    const why = messageOf(error).replace(/Key "[^"]*":|\nOccurred while.*/gs, "");
    return `ESLint refuses the options of ${rule.lint}: ${why.replace(/\s+/g, " ").trim()}`;
  }
}
