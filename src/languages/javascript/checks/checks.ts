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
import { places, subjects, topics } from "./topics/topics.js";
import { types } from "./types.js";

const LIBRARIES =
  /^(?:lodash|underscore|ramda|moment|dayjs|date-fns|luxon|axios|superagent|node-fetch|jquery|zod|yup|joi|bluebird|rxjs|redux|mobx|immer|express|fastify|react|vue|styled-components|classnames|uuid|winston|pino|chalk|dotenv|enzyme|sinon|chai|jest|vitest|mocha|prisma|mongoose|sequelize|knex|child_process|fs)$/i;
const MAKES_TYPE =
  /^(?:z\.|styled\b|(?:React\.)?(?:createContext|memo|forwardRef|lazy)\b|Object\.freeze\b)|\bas const$/;

export const checks: CheckRules = {
  outline,
  fragments: {
    mend: (text) => [withoutElisions(text), asMembers(withoutElisions(text))],
    close: (text) => closeBraces(sourceOf(text, syntax)),
    mayLookBroken: true,
  },
  wording: { topics, subjects, places, libraries: LIBRARIES },
  variables: {
    hasImplicitGlobals: true,
    standsForType: ({ name, role, value }) =>
      role === "global" &&
      value?.kind !== "literal" &&
      (/.(?:Schema|Context|Model|Provider)$/.test(name) || MAKES_TYPE.test(value?.text ?? "")),
  },
  definitions: {
    imposedMethods: /^(?:toString|toJSON|valueOf)$/,
    enumsByCustom: { maker: "Object.freeze" },
    packageDoubt: "A JavaScript package is a folder, which the code does not show.",
  },
  types,
  libraries: {
    readName: (name) => segmentsOf(name.replace(/^node:/, "")),
    // The same library, in another build.
    respell: (part) => part.replace(/-(?:es|timezone)$/, ""),
    globalObjects: /^(?:globalThis|window|global)$/,
    builtIns: { names: USUAL_BUILT_INS, holder: "window" },
    listTypeNames: listImportedOrCalled,
  },
};
