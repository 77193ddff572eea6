import { z } from "zod";
import { describeValue, type Options } from "../../options/option.js";
import { FILE as RUBRIC } from "../../scorers/rubric/rubric.js";
import { CONFIG_FILE, CONFIG_KEYS, spellings } from "../shared/config-keys.js";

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

export const SCHEMAS = { config: configSchema, rubric: rubricSchema };

function configSchema(): Node {
  const root = withKeys(withShorterForms(converted(CONFIG_FILE)), CONFIG_KEYS);
  // A file of comments alone is null.
  return { title: "Assize configuration", ...root, type: ["object", "null"] };
}

function rubricSchema(): Node {
  return {
    title: "Assize rubric",
    ...withShorterForms(converted(RUBRIC)),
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

function withShorterForms({ orOneItem, shorthand, description, ...node }: Node): Node {
  const { properties, additionalProperties, items, anyOf, propertyNames } = node;
  if (properties)
    node.properties = Object.fromEntries(
      Object.entries(properties).map(([key, child]) => [key, withShorterForms(child)]),
    );
  if (typeof additionalProperties === "object")
    node.additionalProperties = withShorterForms(additionalProperties);
  if (items) node.items = withShorterForms(items);
  if (anyOf) node.anyOf = anyOf.map(withShorterForms);
  // Many validators cannot compile Unicode's classes of letters.
  if (propertyNames?.pattern?.includes("\\p{")) node.propertyNames = undefined;
  const shorter = orOneItem ? node.items : shorthand;
  return shorter ? { description, anyOf: [shorter, node] } : { description, ...node };
}

/** Each option's key in its spellings, with its help. One that is not required may be left empty. */
function withKeys(node: Node, fields: Options | undefined): Node {
  if (!fields) return node;
  const { properties, items, anyOf } = node;
  if (anyOf) return { ...node, anyOf: anyOf.map((form) => withKeys(form, fields)) };
  if (items) return { ...node, items: withKeys(items, fields) };
  if (!properties) return node;
  const keys = Object.entries(fields).flatMap(([name, option]) => {
    const value = withKeys(properties[name] as Node, option.kind.fields);
    const setting = option.isRequired
      ? value
      : { description: describeValue(option), anyOf: [value, { type: "null" }] };
    return spellings(name, option).map((key) => [key, setting]);
  });
  return { ...node, properties: Object.fromEntries(keys) };
}
