// The least that a file of rows takes: read each, and write it out again. With languages, also parse each row's code.
// It prints the CPU time of that alone, once the grammars have loaded.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const [file, ...languages] = process.argv.slice(2);
const parsers = {};
for (const language of languages) {
  const { Language, Parser } = await import("web-tree-sitter");
  await Parser.init();
  const name = `@vscode/tree-sitter-wasm/wasm/tree-sitter-${language}.wasm`;
  parsers[language] = new Parser().setLanguage(
    await Language.load(createRequire(import.meta.url).resolve(name)),
  );
}

const loaded = process.cpuUsage();
const rows = readFileSync(file, "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => JSON.parse(line));
for (const { language, response, code, reference } of languages.length > 0 ? rows : []) {
  const texts = response
    ? [...response.matchAll(/```\w+\n(.*?)```/gs)].map(([, block]) => block)
    : [code, reference ?? ""];
  for (const text of texts) parsers[language].parse(text).delete();
}
writeFileSync(`${file}.again`, rows.map((row) => JSON.stringify(row)).join("\n"));
console.log(JSON.stringify(process.cpuUsage(loaded)));
