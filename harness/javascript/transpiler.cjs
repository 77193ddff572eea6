// A server that turns TypeScript and ES modules into plain scripts, line for line. It never runs them.
// Its arguments are the paths of Sucrase and Acorn. Requests and answers are JSON.
const { readSync } = require("node:fs");
const { Script } = require("node:vm");
const { browserOf, frameworkOf, refuseSnapshots, switchedOn } = require("./frameworks/choose.cjs");
const { sampleForJest, sampleForVitest, testsStart } = require("./frameworks/files.cjs");
const { withoutNamespaces } = require("./namespaces.cjs");
const { parse: parseLeniently, rewriteTests } = require("./rewrite-tests.cjs");
const { Frame, Unsupported } = require("./wire.cjs");

const [sucrase, acorn] = process.argv.slice(2);
const PARAMETERS = "exports, require, module, __filename, __dirname, assize$meta";

/** Syntax that Sucrase does not translate, and that Node.js may lack. Each is looked for on the line of the error. */
const TOO_NEW = {
  decorators: /@[\w$(]/,
  "`accessor` fields": /\baccessor\s+[#\w$]/,
  "`using` declarations": /\busing\s+[\w$]+\s*(?:=|of\b)/,
};

/** A sample that imports a framework gets inert.cjs. */
const OF_FRAMEWORK = /(\bfrom\s*|\brequire\(\s*)["'](?:node:test|vitest|@jest\/globals|mocha)["']/g;
const INERT = require.resolve("./frameworks/inert.cjs");
const MAKES_PATTERNS = /asymmetric|hasInstance|\bexpect\b|\bProxy\b|Symbol\.for|\[[^\]]*["'`]\s*\+/i;

const DECORATOR = /([(,]\s*)(?:@[\w$.]+(?:\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))?\s*)+/g;

/** Plain scripts never need Sucrase, which takes longer to load than Node to start. Failing to is no fault of a sample's. */
function fromSucrase(part = "") {
  try {
    return require(sucrase + part);
  } catch (error) {
    console.error(error);
    process.exit(1);
  }
}

const parse = (...args) => fromSucrase("/dist/parser").parse(...args);

function transform(code, transforms) {
  const jsxRuntime = /@jsx\s/.test(code) ? "classic" : "automatic";
  const options = { transforms, disableESTransforms: true, jsxRuntime, production: true };
  return fromSucrase().transform(code, options).code;
}

/** Throws a SyntaxError unless this is the body of such a function. */
function check(body, kind) {
  new Script(`(${kind} () {${body}\n})`, { filename: "code" });
  return { body, kind };
}

const lineOf = (error) => error.loc?.line ?? Number(/^code:(\d+)/.exec(error.stack)?.[1] ?? 0);

/** `<T>x` is a cast in one dialect and a tag in the other, so JSX is tried second. `accept` reads the script, or throws. */
function scriptOf(source, { isTypeScript, mayBeModule }, accept = check) {
  const code = source.replace(/^\uFEFF/, "").replace(/^#!/, "//");
  const types = isTypeScript ? ["typescript"] : [];
  const dialects = mayBeModule && /<\/|\/>/.test(code) ? [types, [...types, "jsx"]] : [types];
  const errors = [];
  for (const transforms of dialects) {
    try {
      return scriptIn(code, transforms, mayBeModule, accept);
    } catch (error) {
      if (error instanceof Unsupported) throw error;
      errors.push(error);
    }
  }
  throw errors.reduce((furthest, error) => (lineOf(error) > lineOf(furthest) ? error : furthest));
}

/** A plain script is left as it is, since a module's code is strict. */
function scriptIn(source, transforms, mayBeModule, accept) {
  const tokensOf = (text) => parse(text, transforms.includes("jsx"), true, false).tokens;
  let body = source;
  try {
    const code = transforms.includes("typescript") ? withoutNamespaces(source, tokensOf) : source;
    if (transforms.length > 0) body = transform(code, transforms);
    try {
      return accept(body, "function");
    } catch (error) {
      if (!mayBeModule || !/\b(?:import|export|await)\b/.test(body)) throw error;
    }
    if (/\b(?:import|export)\b/.test(body)) body = transform(code, [...transforms, "imports"]);
    return accept(body.replace(/\bimport\.meta\b/g, "assize$$meta"), "async function");
  } catch (error) {
    const line = body.split("\n")[lineOf(error) - 1] ?? "";
    const lacking = Object.keys(TOO_NEW).find((name) => TOO_NEW[name].test(withoutTexts(line)));
    if (!lacking || !mayBeModule || (lacking === "decorators" && !/\bclass\b/.test(body))) throw error;
    // This throws if the code is wrong in another way too. Sucrase cannot read a parameter's decorator.
    transform(source.replace(DECORATOR, "$1"), transforms);
    throw new Unsupported(lacking);
  }
}

const withoutTexts = (line) => line.replace(/"[^"]*"?|'[^']*'?|`[^`]*`?|\/[/*].*/g, "");

/** Modules make their own `require`, which must not hide the one that their imports became. */
const redeclarable = (body) => body.replace(/^(?:const|let)(?= (?:require|__filename|__dirname) =)/gm, "var");

function sampleOf(source, dialect) {
  const { body, kind } = scriptOf(source, dialect);
  const scope = "return (assize$source) => eval(assize$source);";
  // In a function of its own, a script may declare `module` or `exports` for another use.
  const shadows = /\b(?:const|let|class)\s+(?:module|exports)\b/.test(body);
  const inner = `${redeclarable(body)}\n;${scope}`;
  const wrapped = shadows ? `return (${kind} () {${inner}}).call(this);` : inner;
  return `(${kind} (${PARAMETERS}) {${wrapped}})`;
}

function testsOf(written, dialect, usual) {
  refuseSnapshots(written);
  const tests = scriptOf(written, dialect, (body) => {
    const rewritten = rewriteTests(require(acorn), body);
    check(rewritten.source, "async function");
    return rewritten;
  });
  if (tests.areAllSkipped && switchedOn(written) !== written)
    return testsOf(switchedOn(written), dialect, usual);
  return { ...tests, text: written, framework: frameworkOf(tests, written, usual) };
}

/** Without types and tags, and as it is otherwise. */
function esModuleOf(source, { isTypeScript }) {
  const types = isTypeScript ? ["typescript"] : [];
  const tokensOf = (text) => parse(text, false, true, false).tokens;
  const code = source.replace(/^\uFEFF/, "").replace(/^#!/, "//");
  try {
    return transform(isTypeScript ? withoutNamespaces(code, tokensOf) : code, types);
  } catch {
    return transform(code, [...types, "jsx"]);
  }
}

/** The tests, the sample and its other files, as Jest or Vitest is to load them. */
function asModules(tests, { code, files = [], entryPoint }, dialect) {
  const { framework, text, words } = tests;
  const parsed = (body) => parseLeniently(require(acorn), body, false) && body;
  const bodyOf = (source, own) =>
    framework === "jest" ? redeclarable(scriptOf(source, own, parsed)) : esModuleOf(source, own);
  // Tests that only use its mocks or matchers are one test to the framework.
  const whole = tests.declaresTests ? text : `${text}\n;globalThis.test("the test code", assize$.runToEnd);`;
  const body = bodyOf(whole, dialect).replace(/\b_globals\d*\.jest\b/g, "jest");
  const sample = bodyOf(code, dialect);
  const startOf = (facts) => testsStart({ ...facts, framework }, sample, entryPoint);
  return {
    ...tests,
    ...rewriteTests(require(acorn), body, framework, startOf),
    sample: framework === "jest" ? sampleForJest(sample) : sampleForVitest(require(acorn), sample, words),
    files: Object.fromEntries(files.map(([path, source]) => [path, bodyOf(source, dialectOf(path))])),
    mocked: tests.mocked.filter((name) => name.startsWith(".") && code.includes(name)),
    browser: browserOf(tests, text),
  };
}

const dialectOf = (path) => ({ isTypeScript: /\.[cm]?tsx?$/.test(path), mayBeModule: true });

/** Another file of the program. It is at fault only if it is imported, and then it cannot be waited for. */
function moduleOf(path, source) {
  try {
    const { body } = scriptOf(source, dialectOf(path));
    if (/\bawait\b/.test(body) && !isPlainFunction(body))
      throw new Unsupported(`a top-level \`await\` in ${path}`);
    return `(function (${PARAMETERS}) {${redeclarable(body)}\n})`;
  } catch (error) {
    if (error instanceof Unsupported) throw error;
    return `(() => { throw new SyntaxError(${JSON.stringify(`${path}: ${error.message}`)}); })`;
  }
}

function isPlainFunction(body) {
  try {
    return Boolean(check(body, "function"));
  } catch {
    return false;
  }
}

function answer({ code: written, tests: text, files = [], entryPoint, usualFramework, ...dialect }) {
  const code = text === undefined ? written : written.replace(OF_FRAMEWORK, `$1${JSON.stringify(INERT)}`);
  let where = "";
  try {
    const sample = sampleOf(code, dialect);
    const modules = Object.fromEntries(files.map(([path, source]) => [path, moduleOf(path, source)]));
    where = " of the tests";
    if (text === undefined) return { sample, modules };
    // Jest cannot load a module that awaits at its top level.
    const awaits = /\bawait\b/.test(code) && !isPlainFunction(scriptOf(code, dialect).body);
    const tests = {
      ...testsOf(text, dialect, awaits ? "vitest" : usualFramework),
      mayMakePatterns: MAKES_PATTERNS.test(code),
    };
    const loadsModules = tests.framework === "jest" || tests.framework === "vitest";
    tests.needsExpect = !loadsModules && tests.free.includes("expect") && entryPoint !== "expect";
    return {
      sample,
      modules,
      tests: loadsModules ? asModules(tests, { code, files, entryPoint }, dialect) : tests,
    };
  } catch (error) {
    if (error instanceof Unsupported)
      return { unsupported: `${where ? "The tests use" : "The code uses"} ${error.message}` };
    const line = lineOf(error);
    const message = error.message.replace(/ \(\d+:\d+\)$/, "").slice(0, 1000);
    return { problem: `${error.name}: ${message}${line ? ` (line ${line}${where})` : ""}` };
  }
}

function read(size) {
  const bytes = Buffer.alloc(size);
  for (let at = 0; at < size; ) {
    const count = readSync(0, bytes, at, size - at);
    if (count === 0) process.exit(0);
    at += count;
  }
  return bytes;
}

// Loaded now, since failing to is no fault of a sample's.
require(acorn);
for (;;) {
  const request = JSON.parse(read(read(4).readUInt32LE()).toString());
  new Frame("J").text(JSON.stringify(answer(request))).send();
}
