import { builtinModules } from "node:module";
import type { Topic } from "../../../parts/house-rules.js";
import { lint, select } from "../../../shared/probes.js";
import { syntax, typed } from "./probes.js";

const DOCS = "jsdoc|tsdoc|doc comment|docblock|documented|document|documentation|docstring";
const EXPORTED = "exported|public|export";
const UNDOCUMENTED = ":not([above=/^\\x2f\\*\\*|\\n\\s*\\x2f\\*\\*/])";
const FUNCTION =
  ":matches([type=/function_declaration$/], [type=/^(?:lexical|variable)_declaration$/][children.0.value.type=/function/])";
/** The signatures of an overloaded function carry its comment. */
const EXPORT = `export_statement${UNDOCUMENTED}:not(export_statement[declaration.type="function_signature"] + *)`;
const OWN_MODULES = builtinModules.filter((name) => !name.includes("/")).join("|");
const SOURCE =
  ":matches(ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration, ImportExpression, CallExpression[callee.name='require']) > Literal";
const ESM = "esm|es module|es6 module|es import|import|ecmascript module";

// biome-ignore format: a table
export const MODULES: Topic[] = [
  { name: "an anonymous default export", ban: "anonymous & default & export", breaks: syntax("ExportDefaultDeclaration > .declaration:not([id]):not(Identifier):not(CallExpression)") },
  { name: "a default export", ban: "default & export", want: "export by name || named export", over: ["named", "default"], also: "export", remedy: "named", breaks: syntax("ExportDefaultDeclaration", "ExportSpecifier[exported.name='default']") },
  { name: "require", ban: "require(?=$| call| statement| import| function| is| or)", over: [ESM, "require"], also: "import|function|/|export|commonjs", remedy: ESM, breaks: typed("no-require-imports") },
  { name: "CommonJS", ban: "commonjs|(?<![.])cjs|module.exports & require || commonjs|(?<![.])cjs", want: "esm|es module|es6 module", over: [ESM, "commonjs|(?<![.])cjs|module.exports"], also: "require|module.exports|module|import|export|/|or|and", remedy: ESM, breaks: [...typed("no-require-imports"), ...syntax("MemberExpression[object.name='module'][property.name='exports']", "AssignmentExpression[left.object.name='exports']")] },
  { name: "an import of everything", ban: "wildcard|namespace|star|[*] & import", also: "[*] as(?: \\w+)?|[*]", remedy: "named", breaks: syntax("ImportNamespaceSpecifier") },
  { name: "an export of everything", ban: "wildcard|star|[*] & export|re export", also: "from|barrel", breaks: syntax("ExportAllDeclaration") },
  { name: "an import from two folders up", ban: "import & (?:more than one|two or more|multiple) (?:parent )?(?:director(?:y|ies)|level|folder) || [.][.]/[.][.]/?(?:[.][.]/?)? & import|path || deep & relative & import", also: "deep|relative|import|path|climb|directory|directories|up", remedy: "alias|@", breaks: syntax(`${SOURCE}[value=/^\\.\\.\\x2f\\.\\./]`) },
  { name: "an import from a parent folder", ban: "parent|[.][.]/ & import", also: "relative|from|directory|directories|folder|path|[.][.]/", remedy: "alias|@|absolute", breaks: syntax(`${SOURCE}[value=/^\\.\\./]`) },
  { name: "a relative import", ban: "relative & import", want: "absolute & import", over: ["absolute|alias", "relative"], also: "path|import", remedy: "alias|@|absolute", breaks: syntax(`${SOURCE}[value=/^\\.\\./]`), doubts: syntax(`${SOURCE}[value=/^\\./]`) },
  { name: "a built-in module without node:", want: "node: & prefix|protocol", also: "import|node|module|node.js|core|when", breaks: syntax(`${SOURCE}[value=/^(?:${OWN_MODULES})(?:\\x2f|$)/]`) },
  { name: "a module that is imported twice", ban: "duplicate & import", breaks: lint("no-duplicate-imports", { allowSeparateTypeImports: true }) },
  { name: "an import that is not at the top", want: "import & come first|go first || import & above|before & non import|other || import & top", also: "statement|file|module", breaks: syntax("Program > :not(ImportDeclaration):not([directive]) ~ ImportDeclaration") },
  { name: "an import for its side effects", ban: "side effect & import", also: "only", breaks: syntax("ImportDeclaration[specifiers.length=0]") },
  { name: "a dynamic import", ban: "dynamic & import", breaks: syntax("ImportExpression") },
  { name: "a package from outside", ban: "third party|external|npm & library|libraries|package|dependency|dependencies|module", breaks: syntax(`${SOURCE}[value=/^(?![.~#]|@\\x2f|node:|(?:${OWN_MODULES})(?:\\x2f|$))/]`) },
  { name: "an exported function with no JSDoc", want: `${EXPORTED} & function & ${DOCS}`, ban: `undocumented & ${EXPORTED} & function`, also: `comment|block|${DOCS}`, breaks: select(`${EXPORT}:has(> ${FUNCTION})`, `${EXPORT}[value.type=/function/]`), doubts: select(`program:has(> export_statement:matches([value.type="identifier"], :has(> export_clause)), > expression_statement[text=/^(?:module\\.)?exports/]) > ${FUNCTION}${UNDOCUMENTED}`) },
  { name: "an exported class with no JSDoc", want: `${EXPORTED} & class & ${DOCS}`, also: `comment|block|${DOCS}`, breaks: select(`${EXPORT}[declaration.type=/class/]`) },
  { name: "an export with no JSDoc", want: `${EXPORTED} & ${DOCS}`, also: `comment|block|api|symbol|member|everything|${DOCS}`, breaks: select(`${EXPORT}:has(> :matches(${FUNCTION}, [type=/class/]))`), doubts: select(`${EXPORT}[declaration]`) },
  { name: "a function with no JSDoc", want: `function & ${DOCS}`, also: `comment|block|${DOCS}`, breaks: select(`${EXPORT}:has(> ${FUNCTION})`, `program > ${FUNCTION}${UNDOCUMENTED}`), doubts: select(`method_definition${UNDOCUMENTED}`) },
  { name: "a barrel file", ban: "barrel & file|export|module", also: "index(?:.ts)?|re export", breaks: [], doubts: syntax("ExportAllDeclaration", "ExportNamedDeclaration[source]") },
];
