/** One language's runner in the real sandbox, for as long as the suite lasts. */
import { afterAll, beforeAll } from "vitest";
import { framed } from "../../src/execution/sandbox/frames.js";
import { openSandbox } from "../../src/execution/sandbox/sandbox.js";
import { encodeValue } from "../../src/execution/sandbox/wire.js";
import { isBuildFailure, type Runner, type Toolchain } from "../../src/languages/parts/runner.js";

export function runnerOf(language: Toolchain, name: string, { outputBytes, ...limits }) {
  let sandbox;
  let runner: Runner;
  const open = (libraries: string[] = []) =>
    language.open({ sandbox, libraries, memoryMib: limits.memoryMib, signal: new AbortController().signal });
  beforeAll(async () => {
    sandbox = await openSandbox(limits);
    runner = await open();
  });
  afterAll(() => sandbox.close());

  return {
    open,
    missingLibrary: (message: string) => runner.missingLibrary(message),
    inputFor: (calls) =>
      Buffer.concat(calls.map((args) => framed(encodeValue(args, language.wireFormat ?? "common")))),

    /** Builds the program, with another runner if one is given, and runs it on the input. */
    async run(program, input: string | Buffer, builder = runner) {
      const built = await builder.build({ language: name, conventions: {}, ...program });
      const frames: Buffer[] = [];
      if (isBuildFailure(built)) return { problem: built.problem, frames };
      const ended = await sandbox.run({
        ...built,
        ...(program.form === "stdin"
          ? { stdin: input }
          : { files: { ...built.files, "assize-input": input } }),
        seconds: 20,
        outputBytes,
        onFrame(frame: Buffer) {
          frames.push(Buffer.from(frame));
          return 20;
        },
      });
      return { frames, ...ended };
    },
  };
}
