import { z } from "zod";
import { flagOf } from "../base/text.js";
import { FILE as RUBRIC } from "../scorers/rubric/rubric.js";
import { FILE as CONFIG, OTHER_KEYS } from "./config.js";
import { SCORE } from "./usage/grading.js";

/** `orOneItem` and `shorthand` come from `.meta()`, on settings whose readers take a shorter form too. */
interface Node {
  properties?: Record<string, Node>;
  additionalProperties?: Node | boolean;
  items?: Node;
  anyOf?: Node[];
  required?: string[];
  propertyNames?: { pattern?: string };
  orOneItem?: boolean;
  shorthand?: Node;
  [keyword: string]: unknown;
}

export function schemaText(kind: "config" | "rubric"): string {
  return JSON.stringify(kind === "config" ? configSchema() : rubricSchema(), null, 2);
}

function configSchema(): Node {
  const root = converted(CONFIG);
  for (const [name, { spelling, help }] of Object.entries(SCORE.flags)) {
    const setting = root.properties?.[name];
    if (setting) setting.description ??= `${spelling.startsWith("--no-") ? "With false: " : ""}${help}`;
  }
  // A file of comments alone is null.
  return { title: "Assize configuration", ...rewritten(root, withSpellings), type: ["object", "null"] };
}

function rubricSchema(): Node {
  return {
    title: "Assize rubric",
    ...rewritten(converted(RUBRIC), (node) => node),
    allOf: [
      anyOfKeys(["criteria", "prompt", "dimensions"]),
      anyOfKeys(["scale", "labels", "dimensions", "faults"]),
    ],
  };
}

function anyOfKeys(keys: string[]): Node {
  return { anyOf: keys.map((key) => ({ type: "object", properties: { [key]: {} }, required: [key] })) };
}

function converted(schema: z.ZodType): Node {
  return z.toJSONSchema(schema, { io: "input", target: "draft-7" }) as Node;
}

/** The schema with its shorter forms spelled out, and with `change` applied to each part. */
function rewritten({ orOneItem, shorthand, ...node }: Node, change: (node: Node) => Node): Node {
  const inner = (child: Node): Node => rewritten(child, change);
  const { properties, additionalProperties, items, anyOf, propertyNames } = node;
  if (properties)
    node.properties = Object.fromEntries(
      Object.entries(properties).map(([key, child]) => [key, inner(child)]),
    );
  if (typeof additionalProperties === "object") node.additionalProperties = inner(additionalProperties);
  if (items) node.items = inner(items);
  if (anyOf) node.anyOf = anyOf.map(inner);
  // Many validators cannot compile Unicode's classes of letters.
  if (propertyNames?.pattern?.includes("\\p{")) node.propertyNames = undefined;
  const shorter = orOneItem ? node.items : shorthand;
  const { description, ...full } = change(node);
  return shorter ? { description, anyOf: [shorter, full] } : { description, ...full };
}

/** Each key as `baseUrl`, `base-url` and `base_url`, and under its other names. One that is not required may be left empty. */
function withSpellings(node: Node): Node {
  const spelled = Object.entries(node.properties ?? {}).flatMap(([key, setting]): [string, Node][] => {
    if (node.required?.includes(key)) return [[key, setting]];
    const { description, ...value } = setting;
    const dashed = flagOf(key).slice("--".length);
    const others = Object.keys(OTHER_KEYS).filter((other) => OTHER_KEYS[other] === key);
    const orEmpty = { description, anyOf: [value, { type: "null" }] };
    return [dashed.replaceAll("-", "_"), dashed, key, ...others].map((name) => [name, orEmpty]);
  });
  return node.properties ? { ...node, properties: Object.fromEntries(spelled) } : node;
}
