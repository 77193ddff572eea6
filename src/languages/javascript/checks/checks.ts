import { segmentsOf } from "../../../syntax/outline/outline.js";
import { sourceOf } from "../../../syntax/shape.js";
import type { CheckRules } from "../../parts/checks.js";
import {
  asMembers,
  closeBraces,
  listImportedOrCalled,
  USUAL_BUILT_INS,
  withoutElisions,
} from "../../shared/checks.js";
import { syntax } from "../syntax.js";
import { outline } from "./outline.js";
import { types } from "./types.js";

export const checks: CheckRules = {
  outline,
  fragments: {
    mend: (text) => [withoutElisions(text), asMembers(withoutElisions(text))],
    close: (text) => closeBraces(sourceOf(text, syntax)),
    mayLookBroken: true,
  },
  wording: {},
  variables: { hasImplicitGlobals: true },
  definitions: {
    imposedMethods: /^(?:toString|toJSON|valueOf)$/,
    enumsByCustom: { maker: "Object.freeze" },
    packageDoubt: "A JavaScript package is a folder, which the code does not show.",
  },
  types,
  libraries: {
    readName: (name) => segmentsOf(name.replace(/^node:/, "")),
    builtIns: { names: USUAL_BUILT_INS, holder: "window" },
    listTypeNames: listImportedOrCalled,
  },
};
