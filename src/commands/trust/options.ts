import { onOff } from "../../options/kinds.js";
import { group, type Values } from "../../options/option.js";
import { OUTPUT } from "../shared/options.js";

export const TRUST_OPTIONS = {
  ...group("Trust:", { revoke: { flag: "--revoke", help: "take the trust back", kind: onOff } }),
  json: OUTPUT.json,
};

export interface TrustOptions extends Values<typeof TRUST_OPTIONS> {}
