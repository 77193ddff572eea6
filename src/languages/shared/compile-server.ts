/** Asks a warm compiler, and tells a program that defeats it from a compiler that does not work. */
import { AssizeError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import type { Launch, Sandbox } from "../../execution/sandbox/job.js";
import type { BuildFailure } from "../parts/runner.js";

const SECONDS = 60;

/** `harmless` is a request that any working server answers. */
export async function askCompiler(
  sandbox: Sandbox,
  server: Launch,
  request: string,
  harmless: string,
): Promise<Buffer | BuildFailure> {
  const answer = await sandbox.ask(server, Buffer.from(request), SECONDS);
  if (Buffer.isBuffer(answer)) return answer;
  if (answer.limit) return { problem: `Compiling the program passed the limit on ${answer.limit}.` };
  const said = shorten(`${answer.stderr}${answer.stdout}`.trim(), 1000);
  if (Buffer.isBuffer(await sandbox.ask(server, Buffer.from(harmless), SECONDS)))
    return { problem: `The compiler crashed on the program: ${said}` };
  throw new AssizeError(`${server.command[0]} does not work inside the sandbox: ${said || answer.signal}`);
}
