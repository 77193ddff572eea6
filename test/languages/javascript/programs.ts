import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `function act(mode, numbers) {
  if (mode === 1) return numbers;
  if (mode === 2) throw new Error("boom");
  if (mode === 3) process.exit(0);
  while (mode === 4);
  const doubled = numbers.map((n) => 2 * n);
  if (mode === 5) { console.log("noise".repeat(50000)); numbers.length = 0; }
  return doubled;
}
`,
  tests: (mode) => `console.assert(act(0, [4])[0] === 8);\nconsole.assert(act(${mode}, [1])[0] === 2);\n`,
  echo: "const echo = (text, ratio, big) => [text + '!', (ratio * 2).toFixed(1), String(big + 1n)];\n",
  ratio: "const ratio = (a, b) => a / b;\n",
  script: `const [mode, n] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
while (mode === 4);
if (mode !== 3) console.log(2 * n + (mode === 1));
process.exitCode = mode === 2 ? 7 : 0;
`,
  broken: "function act(mode, numbers { return; }\n",
  masked: "// HIDDEN\nconst SHOWN = `HIDDEN\n\"` + String(/HIDDEN'/); /* HIDDEN */ SHOWN;\n",
  twoFiles: {
    code: 'console.log(require("./helper.js").twice(21));\n',
    files: { "helper.js": "exports.twice = (n) => 2 * n;\n" },
  },
};
