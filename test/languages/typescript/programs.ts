import type { Programs } from "../programs.js";

export const programs: Programs = {
  act: `enum Mode { Right, Wrong, Throw, Exit, Spin, Noisy }
export function act(mode: number, numbers: number[]): number[] {
  if (mode === Mode.Wrong) return numbers;
  if (mode === Mode.Throw) throw new Error("boom");
  if (mode === Mode.Exit) process.exit(0);
  while (mode === Mode.Spin);
  const doubled = numbers.map((n: number) => 2 * n);
  if (mode === Mode.Noisy) { console.log("noise".repeat(50000)); numbers.length = 0; }
  return doubled;
}
`,
  tests: (mode) =>
    `import assert from "node:assert";\nconst got: number[] = act(${mode}, [1]);\nassert.deepEqual(got, [2]);\n`,
  echo: "const echo = (text: string, ratio: number, big: bigint): string[] => [text + '!', (ratio * 2).toFixed(1), String(big + 1n)];\n",
  ratio: "const ratio = (a: number, b: number): number => a / b;\n",
  script: `import { readFileSync } from "node:fs";
const [mode, n]: number[] = readFileSync(0, "utf8").split(" ").map(Number);
while (mode === 4);
const answer: number = 2 * n + Number(mode === 1);
if (mode !== 3) console.log(answer);
process.exitCode = mode === 2 ? 7 : 0;
`,
  broken: "function act(mode: number, numbers: { return; \n",
  masked: "// HIDDEN\nconst SHOWN: string = `HIDDEN\n\"` + 'HIDDEN'; /* HIDDEN */ SHOWN;\n",
  twoFiles: {
    code: 'import { twice } from "./helper";\nconsole.log(twice(21));\n',
    files: { "helper.ts": "export const twice = (n: number): number => 2 * n;\n" },
  },
};
