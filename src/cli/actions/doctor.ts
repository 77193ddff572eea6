import { EXIT, messageOf } from "../../base/errors.js";
import { type Check, doctor } from "../../commands/doctor/doctor.js";
import { loadConfig } from "../config.js";
import { atTerminal } from "../terminal.js";
import type { Call } from "../usage/usage.js";

const MARKS = { ok: "ok", absent: "--", broken: "!!" };

export async function action(call: Call): Promise<number> {
  return atTerminal(call, async () => {
    const checks = [...(await doctor()).checks, await configuration(call.configFile)];
    const ok = checks.every(({ status }) => status !== "broken");
    const lines = checks.map(
      ({ name, status, detail, fix }) =>
        `${MARKS[status]}  ${name.padEnd(20)} ${detail}${fix ? `. ${fix}` : ""}`,
    );
    return { result: { ok, checks }, text: () => lines.join("\n"), exitCode: ok ? EXIT.done : EXIT.usage };
  });
}

async function configuration(file: string | undefined): Promise<Check> {
  const name = "configuration";
  try {
    const { path } = await loadConfig(file);
    return path
      ? { name, status: "ok", detail: path }
      : { name, status: "absent", detail: "no assize.config.yaml here, and none is needed" };
  } catch (error) {
    return { name, status: "broken", detail: messageOf(error) };
  }
}
