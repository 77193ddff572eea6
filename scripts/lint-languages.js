// Fails where code outside languages/ and datasets/ knows a language by its name, since that falls through for a new one.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

const MAY_NAME = /^(languages|datasets)\//;
/** A comment with these words, on the line or the one above, says that a name there means something else. */
const EXCUSE = "not a language";

const root = process.argv[2] ?? "src";
const files = readdirSync(root, { recursive: true }).filter((path) => /\.tsx?$/.test(path));
const read = (path) => readFileSync(join(root, path), "utf8");
const names = new Set(
  files
    .filter((path) => path.startsWith("languages/"))
    .flatMap((path) => [...read(path).matchAll(/: Language = \{[^}]*?\bname: "(\w+)"/g)])
    .map(([, name]) => name),
);
const countNames = (words) => new Set(words.filter((word) => names.has(word))).size;

/** A name by itself, a table by language, or a pattern that lists languages. */
function namesLanguage(node) {
  if (ts.isStringLiteralLike(node)) return names.has(node.text);
  if (ts.isObjectLiteralExpression(node))
    return countNames(node.properties.map(({ name }) => name?.text)) > 1;
  if (ts.isRegularExpressionLiteral(node))
    return countNames(node.text.match(/(?<![\\\w[])\w{2,}/g) ?? []) > 1;
  return false;
}

for (const path of files.filter((each) => !MAY_NAME.test(each))) {
  const source = ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest);
  const lines = source.text.split("\n");
  const visit = (node) => {
    ts.forEachChild(node, visit);
    if (!namesLanguage(node)) return;
    const { line } = source.getLineAndCharacterOfPosition(node.getStart(source));
    if (`${lines[line - 1]}${lines[line]}`.includes(EXCUSE)) return;
    console.log(`${join(root, path)}:${line + 1}: names a language. Ask its Language object instead.`);
    process.exitCode = 1;
  };
  visit(source);
}
