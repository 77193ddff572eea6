/** In Java, C++ and Go a reply's files become one, so what they import of each other goes, and names that would clash are changed. */
import { escapeRegExp } from "../../../base/text.js";
import type { Dialect } from "../../../languages/dialect.js";
import { sourceOf } from "../../../languages/dialect.js";
import { outlineOf } from "../../../syntax/shape.js";
import { type Block, fileBlock } from "../../chat/parts.js";
import { parseStatements } from "../blocks.js";
import { bodyOf } from "../brace-statements.js";
import { namesIn, withNamesChanged } from "../names.js";
import type { Statement } from "../statement.js";

const withBodies = (blocks: Block[], change: (block: Block, at: number) => string): Block[] | undefined => {
  const changed = blocks.map((block, at) => ({ ...block, body: change(block, at) }));
  return changed.some(({ body }, at) => body !== blocks[at]?.body) ? changed : undefined;
};
const packagesOf = (blocks: Block[]): string[] =>
  blocks.flatMap(({ body }) => /^package ([\w.]+)/m.exec(body)?.[1] ?? []);
const namesOf = ({ names }: Statement): string[] => names;
const declaredIn = (code: string, dialect: Dialect): Statement[] =>
  parseStatements(code, dialect).filter(({ kind }) => kind !== "import");

/** A member after a dot is another thing of the same name. */
function withSuffix(code: string, dialect: Dialect, names: string[], suffix: string): string {
  return withNamesChanged(sourceOf(code, dialect), names, (name, before) =>
    /(?:\.|->|\w::|\nfunc \([^()]*\) )$/.test(before) ? name : `${name}_${suffix}`,
  );
}

/** Of Java types with one name in several packages, the last keeps it. */
function withTwinsApart(blocks: Block[]): Block[] {
  const types = blocks.flatMap((block) =>
    packagesOf([block]).flatMap((home) =>
      declaredIn(block.body, "java")
        .flatMap(namesOf)
        .map((name) => ({ home, name })),
    ),
  );
  const twins = types.filter(({ home, name }) => types.findLast((each) => each.name === name)?.home !== home);
  return blocks.map((block) => ({
    ...block,
    body: twins.reduce((code, { home, name }) => {
      const isNear = packagesOf([block])[0] === home || block.body.includes(`import ${home}.${name};`);
      return withNamesChanged(sourceOf(code, "java"), [name], (_, before) =>
        (before.endsWith(".") ? before.endsWith(`${home}.`) : isNear)
          ? `${name}_${home.replaceAll(".", "_")}`
          : name,
      );
    }, block.body),
  }));
}

/** What a Java type lends to `import static`, with the constants of an enumeration. */
function staticsOf(type: Statement | undefined): string[] {
  const constants = /^[^{]*\benum\b[^{]*\{([^;]*)/.exec(type?.shape ?? "")?.[1] ?? "";
  const statics = (type?.members ?? []).filter(({ shape }) => /^[^({=]*\bstatic\b/.test(shape));
  return [...namesIn(outlineOf(constants)), ...statics.flatMap(namesOf)];
}

/** What a C++ file keeps to itself: by `static` or `const`, or in a namespace with no name. */
function privateNamesIn(code: string): string[] {
  return declaredIn(code, "cpp").flatMap((each) => {
    if (/^\s*namespace\s*\{/.test(each.shape))
      return declaredIn(bodyOf(each)?.text ?? "", "cpp").flatMap(namesOf);
    const isConstant = each.kind === "action" && /^\s*const(?:expr)?\b/.test(each.shape);
    return isConstant || /^\s*static\b/.test(each.shape) ? each.names : [];
  });
}

/** Each gives `undefined` unless one file imports another. */
export const MERGERS: Record<"java" | "cpp" | "go", (blocks: Block[]) => Block[] | undefined> = {
  java(written) {
    const blocks = withTwinsApart(written);
    const packages = packagesOf(blocks).map(escapeRegExp).join("|");
    const own = new RegExp(`^import (?:${packages})\\.(?:[A-Z]\\w*|\\*);`, "gm");
    const member = new RegExp(`^import (?:static )?(?:${packages})\\.([A-Z]\\w*)\\.(\\w+|\\*);`, "gm");
    const qualifier = new RegExp(`(?<![\\w.])(?:${packages})\\.(?=[A-Z])`, "g");
    const types = blocks.flatMap(({ body }) => parseStatements(body, "java"));
    return withBodies(written, (_, at) => {
      const { body } = blocks[at] as Block;
      const declared = parseStatements(body, "java").flatMap(({ members = [] }) => members.flatMap(namesOf));
      let code = body.replace(own, "").replace(member, "");
      if (packages) code = code.replace(qualifier, "");
      for (const [, type, name = ""] of body.matchAll(member)) {
        const members = types.findLast(({ kind, names }) => kind === "type" && names[0] === type);
        const names = (name === "*" ? staticsOf(members) : [name]).filter((each) => !declared.includes(each));
        code = withNamesChanged(sourceOf(code, "java"), names, (each, before) =>
          /(?:\.|::|\bcase|\b(?:int|long|double|boolean|char|var|String))\s*$/.test(before)
            ? each
            : `${type}.${each}`,
        );
      }
      return code;
    });
  },
  go(blocks) {
    const imports = (name: string): RegExp =>
      new RegExp(`^(?:import |\\s)[ \\t]*(?:(?!import )(\\w+) )?"[\\w./-]+/${escapeRegExp(name)}"$`, "m");
    const libraries = [...new Set(packagesOf(blocks))].filter((name) =>
      blocks.some((block) => packagesOf([block])[0] !== name && imports(name).test(block.body)),
    );
    const isIn = (name: string, block: Block): boolean => packagesOf([block])[0] === name;
    const declared = (isWanted: (block: Block) => boolean): string[] =>
      blocks.filter(isWanted).flatMap(({ body }) => declaredIn(body, "go").flatMap(namesOf));
    const clashes = new Map(
      libraries.map((name) => {
        const others = declared((block) => !isIn(name, block));
        return [name, declared((block) => isIn(name, block)).filter((each) => others.includes(each))];
      }),
    );
    return withBodies(blocks, (block) =>
      [...clashes].reduce((code, [name, taken]) => {
        if (isIn(name, block)) return withSuffix(code, "go", taken, name);
        const [line, alias = name] = imports(name).exec(code) ?? [];
        if (!line) return code;
        return code
          .replace(line, "")
          .replace(new RegExp(`(?<![\\w.])${alias}\\.([A-Z]\\w*)`, "g"), (_, each) =>
            taken.includes(each) ? `${each}_${name}` : each,
          );
      }, block.body),
    );
  },
  cpp(blocks) {
    const files = [
      ...new Map(
        blocks.flatMap((block) =>
          /\.(?:[ch](?:pp)?|cc|cxx)$/.test(block.path ?? "") ? [[block.path as string, block]] : [],
        ),
      ).values(),
    ];
    const seen = new Set<Block>();
    const textOf = (file: Block): string => {
      if (seen.has(file)) return "";
      seen.add(file);
      const unguarded = file.body
        .replace(/^#pragma once$/m, "")
        .replace(/^#ifndef (\w+)\n#define \1\n([\s\S]*)^#endif.*/m, "$2");
      return unguarded.replace(/^#include "(?:[\w.]+\/)*([\w.]+)"$/gm, (line, name) => {
        const header = files.find(({ path }) => `/${path}`.endsWith(`/${name}`));
        return header ? textOf(header) : line;
      });
    };
    const sources = files.filter(({ path = "" }) => !/\.h(?:pp)?$/.test(path));
    const texts = sources
      .map((file, at) => {
        const others = sources.filter((each) => each !== file).flatMap(({ body }) => namesIn(body));
        const taken = privateNamesIn(file.body).filter((name) => others.includes(name));
        return { ...file, body: withSuffix(file.body, "cpp", taken, `file${at}`) };
      })
      .map(textOf);
    return seen.size > sources.length ? [fileBlock(undefined, texts.join("\n"), "cpp")] : undefined;
  },
};
