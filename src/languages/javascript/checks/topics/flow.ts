import type { Topic } from "../../../parts/house-rules.js";
import {
  EARLY_RETURN,
  FUNCTIONS,
  lint,
  NESTING,
  NESTING_WORDS,
  nested,
  SWALLOW,
} from "../../../shared/probes.js";
import { method, syntax } from "./probes.js";

const LOOP = "ForStatement, ForInStatement, ForOfStatement, WhileStatement, DoWhileStatement";
const EMPTY_CATCH = "CatchClause > BlockStatement[body.length=0]";
/** ESLint lets a block pass that holds a comment, and so does this. */
const IDLE_CATCH = [{ lint: "no-empty", within: "catch_clause > statement_block[children.length=0]" }];
const PROMISES = "promise|chain|chaining|raw|[.]?catch|/|or|and|asynchronous|async";
const FOR = "for ?(?:[.]{2,3}|…|/)? ?";
const ERROR = "error|object|instance|subclass|new|real|proper|or";

// biome-ignore format: a table
export const FLOW: Topic[] = [
  { name: "an empty catch", ban: "empty|do nothing & catch", also: `block|clause|handler|${SWALLOW}|error|exception|silently|[{] ?[}]`, remedy: "log|handle|throw", breaks: IDLE_CATCH, doubts: syntax(EMPTY_CATCH) },
  { name: "a swallowed error", ban: `${SWALLOW} & error|exception`, also: "error|exception|handle|handled|silently|quietly|catch|caught|block", remedy: "log|handle|throw|rethrow", want: "catch|caught & log|logged & or & re ?throwns?|re ?throw || handle & error & catch", breaks: IDLE_CATCH, doubts: syntax("CatchClause:not(:has(ThrowStatement)):not(:has(CallExpression))", `${method("catch")} > :function:not(:has(ThrowStatement)):not(:has(CallExpression))`) },
  { name: "an empty function", ban: `empty & ${FUNCTIONS}`, also: "body|bodies", breaks: lint("@typescript-eslint/no-empty-function") },
  { name: "an empty block", ban: "empty & block", also: "if|else|or|/", breaks: lint("no-empty") },
  { name: "a thrown value that is no Error", want: "throw|thrown & error & only|object|instance|anything|everything|always || throw|thrown & error & or (?:an? |its |one of its )?subclass", ban: "throw & (?:that is not|other than|but) an? error || throw & string|literal", over: ["throw & error", "string|literal"], also: `object|extend|${ERROR}|raw|string|literal|value`, remedy: "error", breaks: lint("no-throw-literal") },
  { name: "a chain of promises", want: "async ?/? ?(?:and )?await", ban: "[.]then|promise chain|then(?= chain| call|$)", over: ["async|await", "[.]?then|promise chain|raw promise|promise"], also: `await|${PROMISES}`, remedy: "await", breaks: syntax(method("then")) },
  { name: "a chain of promises", over: ["async|await", "callback"], also: `await|[.]?then|${PROMISES}`, breaks: syntax(method("then"), "CallExpression > :function[params.0.name=/^err/][params.length>1]"), doubts: syntax(":function > Identifier.params[name=/^(?:cb|callback|done)$/]") },
  { name: "an await in a loop", ban: "await & loop", also: "while|or|/|inside|within|for", remedy: "promise.all", breaks: lint("no-await-in-loop") },
  { name: "an async function with no await", want: "async & await & function || async(?= without) & await", also: "something", breaks: lint("require-await") },
  { name: "a floating promise", ban: "floating|unhandled|dangling|unawaited & promise", remedy: "await|void|catch", breaks: syntax(`ExpressionStatement > ${method("then")}[arguments.length=1]`), doubts: syntax("ExpressionStatement > CallExpression:not([callee.object.name=/^(?:console|logger|log)$/]):not([callee.property.name=/^(?:push|set|add|catch)$/]):not([callee.name=/^(?:set|use)[A-Z]/])") },
  { name: "a nested ternary", ban: "another ternary|inside (?:a |other )?ternar(?:y|ies) || nested|nest|chained|chain & ternary|ternaries|conditional expression", remedy: "if|switch", also: "ternary|ternaries", breaks: lint("no-nested-ternary") },
  { name: "a ternary", ban: "ternary|ternaries", breaks: lint("no-ternary") },
  { name: "an else after a return", ban: "else & unnecessary|redundant|needless|superfluous || else & after|when|following & return", also: "early|redundant|unneeded|block|branch|unnecessary|if|end", remedy: "early", breaks: lint("no-else-return"), doubts: lint("no-else-return", { allowElseIf: false }) },
  { name: "an else after a return", want: EARLY_RETURN, over: [EARLY_RETURN, "else|nest|nesting"], also: "early|redundant|unneeded|block|branch|if|/|deep|deeply|conditional|nested|reduce|nesting", breaks: lint("no-else-return"), doubts: syntax("IfStatement > .consequent IfStatement") },
  { name: "forEach", ban: "(?:array.(?:prototype.)?|[.])?foreach", also: "side effect|iterate|iteration|iterating|method|loop|array", remedy: "for|map", breaks: syntax(method("forEach")) },
  { name: "reduce", ban: "(?:array.(?:prototype.)?|[.])?reduce", also: "method|array", remedy: "for|loop", breaks: syntax(method("reduce")) },
  { name: "a for…in loop", ban: `${FOR}in`, also: "array|iterate|iterating|over|loop", remedy: "of|keys|entries", breaks: syntax("ForInStatement") },
  { name: "a counting for loop", ban: "c style|classic|traditional|index based|indexed & for|loop", over: [`${FOR}of`, "for|loop"], also: "loop|c style|classic|traditional|index based|indexed", breaks: lint("@typescript-eslint/prefer-for-of"), doubts: syntax("ForStatement") },
  { name: "a nested loop", ban: "nested|nest & loop", breaks: syntax(nested(LOOP, 1)) },
  { name: "a switch with no default", want: "switch & default", also: "end|case|clause|branch", breaks: syntax("SwitchStatement:not(:has(> SwitchCase[test=null]))") },
  { name: "a case that falls through", ban: "fall through", also: "switch|case", breaks: lint("no-fallthrough") },
  { name: "a label", ban: "labell?ed statement|labell?ed loop", breaks: lint("no-labels") },
  { name: "an assignment in a condition", ban: "assignment|assign & condition|conditional", also: "inside", breaks: lint("no-cond-assign", ["always"]) },
  { name: "unreachable code", ban: "unreachable", breaks: lint("no-unreachable") },
  { name: "a generator", ban: "generator", also: "function", breaks: syntax(":function[generator=true]") },
  { limit: "complexity", also: `cyclomatic|score|${FUNCTIONS}`, upTo: (most) => ({ name: `a complexity over ${most}`, breaks: lint("complexity", [most]) }) },
  { limit: "callback & nest|nesting|deep", also: "level|nest", upTo: (most) => ({ name: `callbacks nested over ${most} deep`, breaks: lint("max-nested-callbacks", [most]) }) },
  { limit: NESTING, also: NESTING_WORDS, upTo: (most) => ({ name: `blocks nested over ${most} deep`, breaks: lint("max-depth", [most]) }) },
  { limit: `statement & ${FUNCTIONS}`, upTo: (most) => ({ name: `over ${most} statements in a function`, breaks: lint("max-statements", [most]) }) },
];
