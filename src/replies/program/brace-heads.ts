/** What a statement of JavaScript, Java, C++ or Go declares, going by its head. */
import type { Dialect } from "../../languages/dialect.js";
import { outlineOf } from "../../syntax/shape.js";
import { namesCaptured, namesIn, withNames } from "./names.js";
import type { Reading } from "./statement.js";

/** The start of a statement, without comments. `outline` has the contents of brackets blanked. */
interface Head {
  text: string;
  shape: string;
  outline: string;
}

const CONTROL = /^(?:if|else|for|while|do|switch|try|return|throw|new|assert|await|delete|defer|go)\b/;
const VARIABLE = withNames(/(NAME)\s*(?:\[\s*\]\s*)*(?=[=,;({]|$)/g);
const CALLABLE = withNames(/(NAME)\s*(?:<[^()]*>\s*)?\(/);

export const HEAD_READERS: Record<Exclude<Dialect, "python">, (head: Head, isMember: boolean) => Reading> = {
  javascript: readJavaScript,
  java: readJava,
  cpp: readCpp,
  go: readGo,
};

const JS_PREFIX = /^(?:(?:export|default|declare|abstract|async)\s+)*/;
const JS_DEFINITION = withNames(/^(function|class|interface|type|(?:const\s+)?enum|namespace)[\s*]+(NAME)/);
const JS_ASSIGNED = withNames(
  /^(?:(?:const|let|var)\s+|(?:module\.)?exports\.)?(NAME)\s*(?::[^;]*?)?=(?![=>])/,
);
const JS_EXPORTED = withNames(/^module\.exports\s*=\s*(?:async\s+)?(?:function|class)[\s*]+(NAME)/);
const JS_DECLARED = withNames(/(?:^(?:const|let|var)\s|,)\s*(NAME)/g);

function readJavaScript(head: Head, isMember: boolean): Reading {
  const outline = head.outline.replace(JS_PREFIX, "");
  if (isMember) {
    const names = namesIn(outline.split(/[(=<:]/)[0] ?? "").slice(-1);
    return { kind: /\(/.test(outline) ? "function" : "action", names };
  }
  if (/^import\b(?!\s*[(.])/.test(outline)) {
    const names = namesIn(head.shape).filter((name) => !/^(?:import|from|as|type)$/.test(name));
    return { kind: "import", names };
  }
  const [, keyword, defined] = JS_DEFINITION.exec(outline) ?? [];
  if (defined) {
    // TypeScript's overloads have no body, and its interfaces merge.
    const isAlone = keyword === "class" || (keyword === "function" && outline.includes("{"));
    const signature = isAlone ? defined : undefined;
    return { kind: keyword === "function" ? "function" : "type", names: [defined], signature };
  }
  const assigned = (JS_EXPORTED.exec(outline) ?? JS_ASSIGNED.exec(outline))?.[1];
  if (assigned && /=\s*(?:async\s*)?(?:function\b|(?:[\w$]+|(?:<.*>)?\(\s*\)[^=.]*)\s*=>)/.test(outline))
    return { kind: "function", names: [assigned], signature: assigned };
  if (!/^(?:const|let|var)\b/.test(outline)) return { kind: "action", names: assigned ? [assigned] : [] };
  const unpacked = /^\w+\s*([[{][^=]*)=/.exec(head.shape.replace(JS_PREFIX, ""))?.[1];
  const names = unpacked ? namesIn(unpacked) : namesCaptured(withoutTypeArguments(outline), JS_DECLARED);
  return { kind: /=\s*require\(\s*\)[\w.]*;?$/.test(outline) ? "import" : "action", names };
}

const JAVA_TYPE = withNames(/^[\w\s-]*?\b(?:class|interface|enum|record)\s+(NAME)/);

function readJava(head: Head): Reading {
  if (/^(?:import|package)\b/.test(head.outline))
    return { kind: "import", names: namesCaptured(head.outline, /^import\b.*\.(\w+)\s*;/g) };
  const outline = head.outline.replace(/@(?!interface)[\w.]+(?:\s*\(\s*\))?|@/g, (a) => " ".repeat(a.length));
  const type = JAVA_TYPE.exec(outline)?.[1];
  if (type) return { kind: "type", names: [type], signature: `type ${type}` };
  if (/^(?:static\s*)?\{/.test(outline)) return { kind: "action", names: [], isImplicit: true };
  return readDeclaration({ ...head, outline });
}

const CPP_TYPE = withNames(
  /^(?:struct|class|union|enum(?:\s+class)?|namespace)\s+(NAME)[^(=]*?(?:\{\s*\}(.*)|$)/s,
);

function readCpp(head: Head): Reading {
  if (/^(?:#\s*include|using\s+(?:namespace\b|[\w:]+;))/.test(head.outline))
    return { kind: "import", names: [] };
  if (head.outline.startsWith("#"))
    return { kind: "action", names: namesCaptured(head.outline, /^#\s*define\s+(\w+)/g), isImplicit: true };
  const outline = withoutTypeArguments(head.outline).replace(/^template\b/, (word) =>
    " ".repeat(word.length),
  );
  const code = outline.trimStart();
  const alias = /^using\s+(\w+)|^typedef\b.*?(\w+)\s*;/s.exec(code)?.slice(1).find(Boolean);
  const [, type = alias, instances = ""] = CPP_TYPE.exec(code) ?? [];
  if (type) {
    // An enumeration's constants, and what a namespace holds, are used without its name.
    const isImplicit = /^(?:enum|namespace)\b|^template\s*<\s*>/.test(head.outline);
    const signature = code.includes("{") && !isImplicit ? `type ${type}` : undefined;
    return { kind: "type", names: [type, ...namesIn(instances)], isImplicit, signature };
  }
  if (/^(?:namespace|extern)\b|^[^(=]*(?:\boperator\b|\w::~?\w+\s*\()/.test(code) && /\}$/.test(code))
    return { kind: "function", names: [], isImplicit: true, signature: signatureOf(head) };
  return readDeclaration({ ...head, outline });
}

/** A function or a variable, written with its type first. */
function readDeclaration(head: Head): Reading {
  const outline = withoutTypeArguments(head.outline).trim();
  if (CONTROL.test(outline)) return { kind: "action", names: [] };
  const [beforeBody = ""] = outline.split(/[={;]/);
  const name = CALLABLE.exec(beforeBody)?.[1];
  if (name && outline[beforeBody.length] === "{")
    return { kind: "function", names: [name], signature: signatureOf(head) };
  const hasType = /^[\w:.]+[\s*&[\]]+[\p{L}_]/u.test(beforeBody);
  const declarators = outline.replace(/=[^,;]*/g, "=");
  return { kind: "action", names: hasType ? namesCaptured(declarators, VARIABLE) : [] };
}

/** The name and the types of the parameters. */
function signatureOf({ shape, outline }: Head): string {
  const [open, close] = [outline.indexOf("("), outline.indexOf(")")];
  const name = /\S*$/.exec(shape.slice(0, Math.max(0, open)).trimEnd().slice(-100))?.[0];
  const types = shape
    .slice(open, close + 1)
    .replace(/(?<=[\w>\]*&])[\s*&]+\w+\s*(?=[,)])|std::|\bconst\b/g, "");
  return open < 0 ? shape : `${name}${types}`.replace(/\s/g, "");
}

const GO_FUNCTION = withNames(/^func\s*(?:\(([^)]*)\)\s*)?(NAME)/);

function readGo({ text, shape, outline }: Head): Reading {
  if (/^package\b/.test(outline)) return { kind: "import", names: [], signature: "package" };
  if (/^import\b/.test(outline)) {
    const [, alias, last] = /^import\s*(\S+ +)?"(?:.*?\/)??([^/"]+)(?:\/v\d+)?"/.exec(text) ?? [];
    return { kind: "import", names: namesIn(alias ?? last ?? "").filter((name) => name !== "_") };
  }
  const [, receiver, name] = GO_FUNCTION.exec(shape) ?? [];
  if (name && receiver !== undefined) {
    const type = namesIn(receiver.split("[")[0] ?? "").at(-1) ?? "";
    return { kind: "function", names: [], changes: [type], isImplicit: true, signature: `${type}.${name}` };
  }
  if (name === "init") return { kind: "function", names: [], isImplicit: true };
  if (name) return { kind: "function", names: [name], signature: name };
  const keyword = /^(?:type|var|const)\b/.exec(outline)?.[0];
  if (!keyword) return { kind: "action", names: [] };
  const group = outlineOf(shape.slice(keyword.length).replace(/^\s*\(/, ""));
  const names = namesCaptured(group, withNames(/^[ \t]*(NAME(?:, *NAME)*)/gm));
  return { kind: keyword === "type" ? "type" : "action", names, signature: names.join() };
}

/** Blanks `<…>`, whose commas separate no declarations. */
function withoutTypeArguments(outline: string): string {
  let result = outline;
  for (let depth = 0; depth < 6; depth++)
    result = result.replace(/(?<!<)<[\w\s,.:*&?[\]()=]*>/g, (found) => " ".repeat(found.length));
  return result;
}
