import { UNKNOWN } from "../../values/type.js";
import type { SignatureRules } from "../parts/signatures.js";
import { container, typeReader } from "../shared/read-type.js";

const readType = typeReader({
  forms: [
    [
      /^\{ ?\[\w+: ?(?<key>\w+)\] ?:(?<item>.+?);? ?\}$/,
      ({ key = "", item = "" }, read) => container("map", [read(key), read(item)]),
    ],
    [/^\{(?!.*\[ ?\]$)/, () => UNKNOWN],
  ],
});

export const signatures: SignatureRules = { readType };
