/** The structured form, `key: value`. Each key stands for a sentence, which is what a judge is shown. */
import { USUAL_LANGUAGE } from "../../../languages/list.js";
import { splitList, unquoted } from "./lists.js";

interface Key {
  sentence(value: string): string | undefined;
  example: string;
}

const limit = (sentence: string, example: number): Key => ({
  sentence: (value) => (/^\d+$/.test(value) ? sentence.replace("#", value) : undefined),
  example: String(example),
});
const text = (sentence: string, example: string): Key => ({
  sentence: (value) => sentence.replace("#", () => value.replace(/^\[(.*)\]$/, "$1")),
  example,
});
const each = (start: string, item: string, example: string): Key => ({
  sentence(value) {
    const words = splitList(value).items.map(unquoted);
    return `${start} ${words.map((word) => item.replace("#", () => word)).join(", ")}`;
  },
  example,
});
const toggle = (thing: string): Key => ({
  sentence(value) {
    if (/^(false|no|never|forbid(den)?)$/i.test(value)) return `Do not use ${thing}`;
    return /^required?$/i.test(value) ? `Use ${thing}` : undefined;
  },
  example: "forbidden (or: required)",
});

export const KEYS: Record<string, Key> = {
  language: text("Write the code in #", USUAL_LANGUAGE.name),
  "max-line-length": limit("No line may exceed # characters", 100),
  "max-lines": limit("The code must not exceed # lines in total", 200),
  "max-function-lines": limit("No function may exceed # lines", 30),
  "max-parameters": limit("No function may have more than # parameters", 3),
  "max-functions": limit("Define at most # functions", 5),
  "max-classes": limit("Define at most # classes", 2),
  forbid: text("Do not use #", "while loops, eval()"),
  require: text("Use #", "a for loop"),
  "global-variables": toggle("global variables"),
  "for-loops": toggle("for loops"),
  "while-loops": toggle("while loops"),
  "if-statements": toggle("if statements"),
  "switch-statements": toggle("switch statements"),
  "forbid-keywords": each("Do not use", "the keyword #", "goto, break"),
  "require-keywords": each("Use", "the keyword #", "const"),
  "forbid-imports": text("Do not import the following libraries: #", "numpy, pandas"),
  "require-imports": text("Import the following libraries: #", "re"),
  "forbid-functions": each("Do not call", "`#`", "eval, exec"),
  "variable-names": text("Use # for variable names", "snake_case"),
  "function-names": text("Use # for function names", "camelCase"),
  "class-names": text("Use # for class names", "PascalCase"),
  "interface-names": text("Use # for interface names", "PascalCase"),
  "require-variable": text("Define a variable named #", "total"),
  "require-function": text("Define a function named #", "main"),
  "require-class": text("Define a class named #", "Parser"),
  "require-interface": text("Define an interface named #", "Shape"),
  "require-enum": text("Define an enum named #", "Colour"),
  package: text("Put the code in a package named #", "billing"),
};

/** The two halves of `key: value`, whether or not the key is known. `max_lines` and `maxLines` are `max-lines`. */
export function splitShortForm(line: string): { key: string; value: string } | undefined {
  const [, key, value = ""] = /^([a-z][\w-]*) ?[:=](.*)$/i.exec(line) ?? [];
  if (key === undefined) return undefined;
  return { key: key.replace(/(?<=[a-z])(?=[A-Z])|_/g, "-").toLowerCase(), value: value.trim() };
}

export function sentenceOfShortForm(line: string): string | undefined {
  const form = splitShortForm(line);
  return form && Object.hasOwn(KEYS, form.key) ? KEYS[form.key]?.sentence(form.value) : undefined;
}
