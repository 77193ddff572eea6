import { importModules, edits as javascript } from "../javascript/edits.js";
import type { EditRules } from "../parts/edits.js";

export const edits: EditRules = {
  ...javascript,
  writing: {
    ...javascript.writing,
    signature: (name, parameters) =>
      `function ${name}(${parameters.map((each) => `${each}: number`).join(", ")})`,
    idleImports: (_, isFresh) => importModules(isFresh),
  },
  comments: {
    ...javascript.comments,
    isDirective: (text) => /^\/\/\/\s*<reference|^\/[/*]\s*@ts-/.test(text),
  },
};
