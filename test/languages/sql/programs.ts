import type { Programs } from "../programs.js";

export const programs: Programs = {
  masked: `SELECT SHOWN, 'it''s HIDDEN -- \\', SHOWN -- it's HIDDEN
FROM "HIDDEN ""a" SHOWN, [HIDDEN; 'b], \`HIDDEN c\` /* HIDDEN
'HIDDEN */ SHOWN WHERE 1 - -SHOWN = 'HIDDEN
HIDDEN';`,
};
