import type { TypeRules } from "../../parts/checks.js";
import { byName } from "../../shared/checks.js";
import { writtenTypeReader } from "../../shared/read-type.js";

export const types: TypeRules = {
  read: writtenTypeReader({
    transparent: /^(?:Promise|Readonly)$/,
    forms: [
      [/^(?<item>.+)\[\]$/, ({ item = "" }) => ["Array", item]],
      [/^\{/, () => ["object"]],
      [/^\[/, () => ["tuple"]],
    ],
  }),
  kinds: {
    list: "Array ReadonlyArray",
    array: "Array *Array",
    map: "Map WeakMap ~ object Record",
    set: "Set WeakSet",
    tuple: "tuple ~ Array",
    pair: "~ tuple Array",
    stack: "Stack ~ Array",
    queue: "Queue ~ Array",
    object: "object Record",
    string: "string String",
    int: "~ number bigint",
    float: "number",
    number: "number",
    bool: "boolean",
    char: "~ string",
    void: "void undefined",
  },
  nothing: "void",
  results: byName({
    number: "Number parseInt parseFloat Math.floor Math.max Math.min",
    string: "String JSON.stringify .join .trim .toString",
    boolean: "Boolean .includes .some .every",
    Array: "Array Array.from Object.keys Object.values .split .map .filter",
  }),
  isDynamic: true,
};
