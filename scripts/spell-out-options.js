// In the source, the type of a command's options is computed from their declaration. Users get it as a plain interface, with the help as comments.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";

/** Rewrites each `interface X extends Values<typeof DECLARED> {}` in `folder`. The declarations' values are read from build/. */
export async function spellOutOptions(folder) {
  const { describeValue, libraryOptions } = await import("../build/options/option.js");
  for (const name of readdirSync(folder, { recursive: true }).filter((path) =>
    path.endsWith("options.d.ts"),
  )) {
    const text = readFileSync(join(folder, name), "utf8");
    const computed =
      /export interface (?<type>\w+) extends (?<others>.*?)Values<typeof (?<declared>\w+)> \{\s*\}/.exec(
        text,
      );
    if (!computed) continue;
    const { type, others, declared } = computed.groups;
    const exported = await import(pathToFileURL(resolve("build", name.replace(".d.ts", ".js"))));
    const types = ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true);
    const members = Object.entries(libraryOptions(exported[declared])).map(([key, option]) => {
      const comment = [
        `${describeValue(option).replace(/^./, (first) => first.toUpperCase())}.`,
        option.inLibrary,
      ];
      return `    /** ${comment.join(" ").trim()} */\n    ${key}${option.isRequired ? "" : "?"}: ${valueType(types, declared, key)};\n`;
    });
    const heritage = others && `extends ${others.replace(/, $/, " ")}`;
    const plain = `export interface ${type} ${heritage}{\n${members.join("")}}`;
    writeFileSync(
      join(folder, name),
      text.replace(computed[0], () => plain),
    );
  }
}

/** The `T` of `declare const DECLARED: { key: { kind: Kind<T> } }`. */
function valueType(types, declared, key) {
  const named = (node, name) =>
    node.name?.text === name ? node : ts.forEachChild(node, (child) => named(child, name));
  const option = named(types, declared).type.members.find(({ name }) => name.text === key);
  const [value] = named(option.type, "kind").type.typeArguments;
  return value.getText().replace(/\s+/g, " ");
}
