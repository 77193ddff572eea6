import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `#include <stdio.h>
#include <stdlib.h>

int act(int mode, int number) {
  if (mode == 1) return number;
  if (mode == 2) {
    fputs("boom\\n", stderr);
    abort();
  }
  if (mode == 3) exit(0);
  while (mode == 4) {
  }
  for (int i = 0; mode == 5 && i < 50000; i++) printf("noise");
  return 2 * number;
}
`,
  tests: (mode) => `#include <assert.h>\n\nint main(void) {\n  assert(act(${mode}, 1) == 2);\n}\n`,
  script: `#include <stdio.h>

int main(void) {
  int mode, n;
  scanf("%d %d", &mode, &n);
  while (mode == 4) {
  }
  if (mode != 3) printf("%d\\n", 2 * n + (mode == 1));
  return mode == 2 ? 7 : 0;
}
`,
  broken: "int act(int mode, int number) { return undeclared; }\n",
  masked: `// HIDDEN\nchar *SHOWN = "HIDDEN \\" HIDDEN", quote = '"', /* HIDDEN */ SHOWN;\n`,
  twoFiles: {
    code: '#include <stdio.h>\n#include "helper.h"\n\nint main(void) { printf("%d\\n", twice(21)); }\n',
    files: { "helper.h": "int twice(int n);\n", "helper.c": "int twice(int n) { return 2 * n; }\n" },
  },
};
