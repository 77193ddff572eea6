import { edits as cpp, includeHeaders } from "../cpp/edits.js";
import type { EditRules } from "../parts/edits.js";

export const edits: EditRules = {
  ...cpp,
  writing: {
    ...cpp.writing,
    forever: "while (1)",
    idleImports: (program) => includeHeaders(program, ["stdarg.h", "iso646.h"]),
  },
};
