import { EXIT, messageOf } from "../../base/errors.js";
import { sentence } from "../../report/blocks.js";
import type { Command, Config } from "../shared/command.js";
import type { Check } from "./doctor.js";
import { DOCTOR_OPTIONS } from "./options.js";

const MARKS = { ok: "ok", absent: "--", broken: "!!" };

export const command: Command<typeof DOCTOR_OPTIONS> = {
  options: DOCTOR_OPTIONS,
  async run({ flags, loadConfig }) {
    const { doctor } = await import("./doctor.js");
    const { check, config } = await checkConfiguration(loadConfig);
    const checks = [
      ...(await doctor({ languages: flags.languages ?? config?.options.languages })).checks,
      check,
    ];
    const ok = checks.every(({ status }) => status !== "broken");
    const blocks = checks.map(({ name, status, detail, fix }) =>
      sentence(`${MARKS[status]}  ${name.padEnd(20)} ${detail}${fix ? `. ${fix}` : ""}`),
    );
    return { result: { ok, checks }, blocks: () => blocks, exitCode: ok ? EXIT.done : EXIT.usage };
  },
};

async function checkConfiguration(load: () => Promise<Config>): Promise<{ check: Check; config?: Config }> {
  const name = "configuration";
  try {
    const config = await load();
    const check: Check = config.path
      ? { name, status: "ok", detail: config.path }
      : { name, status: "absent", detail: "no assize.config.yaml here, and none is needed" };
    return { check, config };
  } catch (error) {
    return { check: { name, status: "broken", detail: messageOf(error) } };
  }
}
