import type { Topic } from "../../../parts/house-rules.js";
import { comment, FUNCTIONS, select } from "../../../shared/probes.js";
import { syntax, typed } from "./probes.js";

const RETURN_TYPE = "return type|return annotation|what (?:it|they) return";
const SHAPES = "object|shape|type|definition|alias|declaration|prop|component|describe|describing";
const CAST = ":matches(TSAsExpression, TSTypeAssertion):not([typeAnnotation.typeName.name='const'])";
const DIRECTIVE = "comment|directive|suppression|suppress|silence|type|error|compiler|type checker";

// biome-ignore format: a table
export const TYPES: Topic[] = [
  { name: "a cast to any", ban: "as any || cast & any(?=$)", also: "cast", breaks: syntax("TSAsExpression > TSAnyKeyword.typeAnnotation", "TSTypeAssertion > TSAnyKeyword.typeAnnotation") },
  { name: "an implicit any", ban: "implicit & any", also: "type", breaks: [], doubts: syntax(":function > Identifier.params:not([typeAnnotation])") },
  { name: "the type any", ban: "any(?= type|$| is| as a| in| anywhere| keyword| annotation)|any(?<=type any)", over: ["unknown", "any"], also: "get past|silence|bypass|checker|compiler|error|escape hatch|type|annotation|typescript|explicit", remedy: "unknown|type|generic", breaks: typed("no-explicit-any") },
  { name: "a non-null assertion", ban: "non null & assert || non null & assertion|operator|! || ! & assertion|postfix|bang|compiler", also: `compiler|!|postfix|bang|assertion|${DIRECTIVE}`, remedy: "narrow|check|guard|optional", breaks: typed("no-non-null-assertion") },
  { name: "a double cast", ban: "as unknown as(?: \\w+)?|double cast|double assertion", also: "cast|type", breaks: syntax("TSAsExpression > TSAsExpression.expression") },
  { name: "a type assertion", ban: "type assertion|type cast|cast || as(?=$| keyword| assertion| type)", also: "compiler|lie|silence|force|bypass|(?:except(?: for)?|other than|apart from) as const|as const is (?:fine|ok|allowed)|as|type|assertion|unsafe", remedy: "narrow|guard|satisfies|zod|validate|parse", breaks: syntax(CAST) },
  { name: "@ts-ignore", ban: "(?:// )?@?ts ignore", over: ["(?:// )?@?ts expect error", "(?:// )?@?ts ignore"], also: DIRECTIVE, remedy: "ts expect error|fix", breaks: comment(/^\W*@ts-ignore/) },
  { name: "@ts-nocheck", ban: "(?:// )?@?ts nocheck", also: DIRECTIVE, breaks: comment(/^\W*@ts-nocheck/) },
  { name: "@ts-expect-error", ban: "(?:// )?@?ts expect error", also: DIRECTIVE, breaks: comment(/^\W*@ts-expect-error/) },
  { name: "a switched-off linter", ban: "(?:// )?eslint disable(?:-next)?(?:-line)? || disable|disabling|suppress & eslint|lint|linter", also: "comment|directive|rule|inline|warning", breaks: comment(/^\W*eslint-disable/) },
  { name: "a const enum", ban: "const enum", breaks: syntax("TSEnumDeclaration[const=true]") },
  { name: "an enum", ban: "enum", also: "typescript|ts|declaration", remedy: "union|const|literal|object", breaks: syntax("TSEnumDeclaration") },
  { name: "a namespace", ban: "namespace", also: "typescript|ts|declaration", remedy: "module", breaks: typed("no-namespace") },
  { name: "an object type that is no interface", want: "interface & object|shape|prop", over: ["interface", "type"], also: `${SHAPES}|when|define|defining`, breaks: typed("consistent-type-definitions", ["interface"]) },
  { name: "an interface", ban: "interface", over: ["type", "interface"], also: SHAPES, remedy: "type", breaks: syntax("TSInterfaceDeclaration:not(TSModuleBlock *)") },
  { name: "an interface whose name starts with I", ban: "interface & prefix|start|begin & i", also: "name|letter|hungarian", breaks: syntax("TSInterfaceDeclaration[id.name=/^I[A-Z][a-z]/]") },
  { name: "an interface whose name does not start with I", want: "interface & prefix|start|begin & i", also: "name|letter", breaks: syntax("TSInterfaceDeclaration:not([id.name=/^I[A-Z]/])") },
  { name: "an exported function with no return type", want: `exported|public|export & ${RETURN_TYPE}`, also: `if|${FUNCTIONS}|annotated?|annotation|api|and`, breaks: typed("explicit-module-boundary-types", undefined, /return type/) },
  { name: "a function with no return type", want: RETURN_TYPE, also: `${FUNCTIONS}|annotated?|annotation|and`, breaks: typed("explicit-function-return-type", { allowExpressions: true }), doubts: typed("explicit-function-return-type") },
  { name: "a parameter with no type", want: "parameter|argument & typed|type annotation|annotated?|type", also: FUNCTIONS, breaks: syntax(":matches(FunctionDeclaration, MethodDefinition > *, VariableDeclarator:not([id.typeAnnotation]) > :function) > :matches(Identifier, ObjectPattern).params:not([typeAnnotation])") },
  { name: "a type that is imported as a value", want: "import type|type only import|type import", also: "[{] \\w+ [}]|type|type only|import|when", breaks: typed("consistent-type-imports") },
  { name: "Array<T>", over: ["\\w+\\[\\]", "array<\\w+>"], ban: "array<\\w+>", also: "array|type", breaks: typed("array-type") },
  { name: "T[]", over: ["array<\\w+>", "\\w+\\[\\]"], also: "array|type", breaks: typed("array-type", { default: "generic" }) },
  { name: "the type Function", ban: "function type|(?<=the )function(?= as a type)", also: "type", breaks: typed("no-unsafe-function-type") },
  { name: "a member with no access modifier", want: "private & or & public || access|accessibility|visibility & modifier", also: "field|protected|property|properties|class|member|method", breaks: typed("explicit-member-accessibility") },
  { name: "a decorator", ban: "decorator", breaks: select("decorator") },
  { name: "React.FC", ban: "(?:react.)?(?:fc|functioncomponent)", also: "type|component", breaks: syntax("TSTypeReference Identifier[name=/^(?:FC|FunctionComponent)$/]") },
  { name: "the type Object or {}", ban: "[{][}] & type", also: "object|or|and|empty", breaks: [...typed("no-empty-object-type"), ...typed("no-wrapper-object-types", undefined, /`Object`/)] },
  { name: "a caught error of the type any", want: "unknown & catch|caught", ban: "any & catch", also: "clause|variable|error|type|typed|block", breaks: syntax("CatchClause > .param TSAnyKeyword") },
];
