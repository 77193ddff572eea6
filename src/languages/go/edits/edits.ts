import { childOf, childOfType, namedChildren } from "../../../syntax/nodes.js";
import { listNodes, perProgram, within } from "../../../syntax/program.js";
import { findInitialValue, resolveName } from "../../../syntax/scopes.js";
import { replace } from "../../../syntax/splice.js";
import { words } from "../../../syntax/syntax.js";
import { type EditRules, isNumeric } from "../../parts/edits.js";
import { BRACED, dependsOnOrder, LARGEST_INT32 } from "../../shared/edits.js";
import { classifyKey } from "../grammar.js";
import { typeRules } from "./types.js";
import { withoutUnused } from "./unused.js";

export const edits: EditRules = {
  writing: {
    ...BRACED,
    end: "",
    indent: "\t",
    forever: "for",
    head: (keyword, condition) => `${keyword} ${condition}`,
    dispatch: (variable, arms, indent) =>
      BRACED.block(
        `switch ${variable}`,
        arms.flatMap((arm, index) => [`case ${index}:`, ...indent(arm)]),
      ),
    counter: (name) => `${name} := 0`,
    // The compiler refuses an unused variable or import, unless it goes to `_`.
    discard: (name) => `_ = ${name}`,
    resultVariable: (name, { result, value }) =>
      result && (value === result ? `${name} :=` : `var ${name} ${result} =`),
    signature: (name, parameters) =>
      `func ${name}(${parameters.map((each) => `${each} int`).join(", ")}) int`,
    idleImports: (_, isFresh) =>
      ["os", "bufio", "errors"].filter(isFresh).map((name) => `import _ "${name}"`),
    harmlessTest(name, type, kind) {
      if (type === "interface{}") return `${name} != nil`;
      return kind === "text" || kind === "list" || kind === "map" ? `len(${name}) > 0` : undefined;
    },
  },
  types: typeRules,
  library: {
    pure: words("len abs Abs Sqrt Pow Floor Ceil Contains int float64"),
    results: {
      int: words("len strings.Index strings.Count"),
      float64: words(
        "math.Sqrt math.Pow math.Abs math.Floor math.Ceil math.Round math.Max math.Min math.Inf",
      ),
      bool: words("strings.Contains strings.HasPrefix strings.HasSuffix"),
      string:
        words(`strings.Join strings.ToLower strings.ToUpper strings.TrimSpace strings.Repeat strings.Replace
        strings.ReplaceAll strconv.Itoa strconv.FormatInt fmt.Sprintf`),
      "[]string": words("strings.Split strings.Fields"),
    },
    opposites: `min/max Min/Max Floor/Ceil ToLower/ToUpper IsLower/IsUpper HasPrefix/HasSuffix TrimLeft/TrimRight
      Index/LastIndex`,
    unswapped: words("min max Min Max gcd swap make append Sprintf Printf printf"),
    namespaces: words("math strings unicode"),
    normalising: {
      onArgument: words("abs Abs Round Floor Ceil ToLower ToUpper TrimSpace Trim"),
      inPlace: words("Sort Ints Strings Float64s Slice SliceStable"),
    },
    empty: /^(?:""|make\(.*, 0\)|\S*\{\})$/,
    constants: new Map([["math.MaxInt32", LARGEST_INT32]]),
  },
  declarations: {
    constant: /\bconst\b/,
    writeAlone(variable, name, { typeOfVariable }) {
      const type = typeOfVariable(variable);
      return type && variable.binder.type !== "const_spec" ? `var ${name} ${type}` : undefined;
    },
    writeValue(variable, { typeOfVariable, zeroOf }, write) {
      const value = findInitialValue(variable);
      if (value) return write(value);
      const type = typeOfVariable(variable) ?? "";
      return /^(?:\[\]|map\[)/.test(type) ? "nil" : (zeroOf(type) ?? `*new(${type})`);
    },
    asAssignment(statement) {
      const operator = childOfType(statement, ":=");
      return operator && replace(operator, "=");
    },
  },
  globals: {
    declare: (_, alone) => alone,
    blankLinesAfter: 1,
    // Its address may outlive the call.
    mustStayLocal: ({ uses }) => uses.some((use) => childOfType(use.parent, "&")),
  },
  flow: { neverEnds: /^panic\(/, casesBreak: true },
  comments: {
    isDirective: (text, start, program) =>
      /^\/\/(?:go:|line |export | \+build )/.test(text) || start <= findImportOfC(program),
    breaksEndStatements: true,
  },
  holdsBack: {
    "expand-compound-assignment": dependsOnOrder,
    // A plus may join texts. Both sides have one type.
    "arithmetic-operator": ({ left, operator, right }, { kindOf }) =>
      operator.text.startsWith("+") && ![left, right].map(kindOf).some(isNumeric),
    // The compiler refuses a constant that is a negative index or size, or a divisor of zero.
    number: ({ literal: { start }, text }, { program }) =>
      text.startsWith("-") ||
      (Number(text) === 0 && /[/%]=?\s*$/.test(program.source.slice(Math.max(0, start - 3), start))),
    // A bare `return` gives the named results that are in scope.
    moving: ({ node }) => namedChildren(childOf(node, "result")).some((result) => childOf(result, "name")),
  },
  isNameObserved: (_, { uses }) => uses.some((use) => classifyKey(use) === "either"),
  findUnorderedLoops: (program) =>
    listNodes(program, "iteration").flatMap((clause) => {
      const subject = childOf(clause, "right");
      const declared = (subject && resolveName(program, subject)?.binder) ?? subject;
      const isMap =
        declared && declared !== clause && within(declared).some(({ type }) => type === "map_type");
      return isMap && clause.parent ? [clause.parent] : [];
    }),
  tidy: withoutUnused,
};

/** The comments before `import "C"` are C code. */
const findImportOfC = perProgram(({ source }) => source.search(/^import "C"/m));
