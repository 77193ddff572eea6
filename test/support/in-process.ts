import { onTestFinished, vi } from "vitest";
import { buildProgram } from "../../src/cli/program.js";
import { COMMANDS } from "../../src/commands/list.js";
import { scratch } from "./files.js";

/** Every command's declaration, with its name. */
export const USAGES = await Promise.all(
  Object.values(COMMANDS)
    .flat()
    .map(async ({ name, load }) => ({ name, ...(await load()).command })),
);

/** Runs the command in this process, since a process for each cell of a table would take minutes. */
export async function run(...args) {
  const program = await buildProgram(args);
  for (const command of program.commands) command.configureOutput({ writeErr() {} });
  const said = { stdout: [], stderr: [] };
  const spies = [
    vi.spyOn(process.stdout, "write").mockImplementation((text) => said.stdout.push(text) > 0),
    vi.spyOn(console, "error").mockImplementation((text) => said.stderr.push(text)),
  ];
  const error = await program.parseAsync(args, { from: "user" }).then(
    () => undefined,
    (thrown) => thrown,
  );
  const status = process.exitCode;
  process.exitCode = undefined;
  for (const spy of spies) spy.mockRestore();
  return { stdout: said.stdout.join(""), stderr: said.stderr.join("\n"), status, error };
}

/** Makes a new folder the working directory, for as long as the test lasts. */
export function enterScratch() {
  const [before, folder] = [process.cwd(), scratch()];
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  return folder;
}
