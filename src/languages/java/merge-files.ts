import { escapeRegExp } from "../../base/text.js";
import { outlineOf } from "../../syntax/brackets.js";
import { namesIn, withNamesChanged } from "../../syntax/names.js";
import { sourceOf } from "../../syntax/shape.js";
import type { Statement } from "../../syntax/statements/statements.js";
import type { ReplyFile } from "../parts/replies.js";
import { findDeclarations, findPackage, listNames, withBodies } from "../shared/merge-files.js";
import { syntax } from "./syntax.js";

const BEFORE_ANOTHER_NAME = /(?:\.|::|\bcase|\b(?:int|long|double|boolean|char|var|String))\s*$/;

export function mergeFiles(written: ReplyFile[]): ReplyFile[] | undefined {
  const packages = written
    .flatMap((file) => findPackage(file) ?? [])
    .map(escapeRegExp)
    .join("|");
  if (!packages) return undefined;
  const own = new RegExp(`^import (?:${packages})\\.(?:[A-Z]\\w*|\\*);`, "gm");
  const member = new RegExp(
    `^import (?:static )?(?:${packages})\\.(?<type>[A-Z]\\w*)\\.(?<name>\\w+|\\*);`,
    "gm",
  );
  const qualifier = new RegExp(`(?<![\\w.])(?:${packages})\\.(?=[A-Z])`, "g");
  const bodies = withTwinsApart(written);
  const types = bodies.flatMap((body) => findDeclarations(body, syntax));
  const merge = (body: string): string => {
    const declared = listNames(findDeclarations(body, syntax).flatMap(({ members = [] }) => members));
    let code = body.replace(own, "").replace(member, "").replace(qualifier, "");
    for (const { groups: { type, name = "" } = {} } of body.matchAll(member)) {
      const lender = types.findLast(({ kind, names }) => kind === "type" && names[0] === type);
      const names = (name === "*" ? listStatics(lender) : [name]).filter((each) => !declared.includes(each));
      code = withNamesChanged(sourceOf(code, syntax), names, (each, before) =>
        BEFORE_ANOTHER_NAME.test(before) ? each : `${type}.${each}`,
      );
    }
    return code;
  };
  return withBodies(written, bodies.map(merge));
}

/** Of types with one name in several packages, the last keeps it. */
function withTwinsApart(files: ReplyFile[]): string[] {
  const types = files.flatMap((file) => {
    const home = findPackage(file);
    return home ? listNames(findDeclarations(file.body, syntax)).map((name) => ({ home, name })) : [];
  });
  const twins = types.filter(({ home, name }) => types.findLast((each) => each.name === name)?.home !== home);
  return files.map((file) =>
    twins.reduce((code, { home, name }) => {
      const isNear = findPackage(file) === home || file.body.includes(`import ${home}.${name};`);
      return withNamesChanged(sourceOf(code, syntax), [name], (_, before) =>
        (before.endsWith(".") ? before.endsWith(`${home}.`) : isNear)
          ? `${name}_${home.replaceAll(".", "_")}`
          : name,
      );
    }, file.body),
  );
}

/** What a type lends to `import static`, with the constants of an enumeration. */
function listStatics(type: Statement | undefined): string[] {
  const constants = /^[^{]*\benum\b[^{]*\{([^;]*)/.exec(type?.shape ?? "")?.[1] ?? "";
  const statics = (type?.members ?? []).filter(({ shape }) => /^[^({=]*\bstatic\b/.test(shape));
  return [...namesIn(outlineOf(constants)), ...listNames(statics)];
}
