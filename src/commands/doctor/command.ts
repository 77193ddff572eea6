import { EXIT, messageOf } from "../../base/errors.js";
import { sentence } from "../../report/blocks.js";
import type { Call, Command } from "../shared/command.js";
import { CONFIG, OUTPUT } from "../shared/options.js";
import type { Check } from "./doctor.js";

const MARKS = { ok: "ok", absent: "--", broken: "!!" };

export const command: Command = {
  options: { ...CONFIG, json: OUTPUT.json },
  async run(call) {
    const { doctor } = await import("./doctor.js");
    const checks = [...(await doctor()).checks, await checkConfiguration(call)];
    const ok = checks.every(({ status }) => status !== "broken");
    const blocks = checks.map(({ name, status, detail, fix }) =>
      sentence(`${MARKS[status]}  ${name.padEnd(20)} ${detail}${fix ? `. ${fix}` : ""}`),
    );
    return { result: { ok, checks }, blocks: () => blocks, exitCode: ok ? EXIT.done : EXIT.usage };
  },
};

async function checkConfiguration({ loadConfig }: Call): Promise<Check> {
  const name = "configuration";
  try {
    const { path } = await loadConfig();
    return path
      ? { name, status: "ok", detail: path }
      : { name, status: "absent", detail: "no assize.config.yaml here, and none is needed" };
  } catch (error) {
    return { name, status: "broken", detail: messageOf(error) };
  }
}
