import { EXIT, messageOf } from "../../base/errors.js";
import { printable } from "../../base/printable.js";
import { type Check, doctor } from "../../commands/doctor/doctor.js";
import { loadConfig, loadDotEnv } from "../config.js";

const MARKS = { ok: "ok", absent: "--", broken: "!!" };

export async function doctorCommand({ json }: { json?: boolean }): Promise<number> {
  await loadDotEnv();
  const checks = [...(await doctor()).checks, await configuration()];
  const ok = checks.every(({ status }) => status !== "broken");
  const lines = checks.map(
    ({ name, status, detail, fix }) =>
      `${MARKS[status]}  ${name.padEnd(20)} ${detail}${fix ? `. ${fix}` : ""}`,
  );
  console.log(json ? JSON.stringify({ ok, checks }, null, 2) : printable(lines.join("\n")));
  return ok ? EXIT.done : EXIT.usage;
}

async function configuration(): Promise<Check> {
  const name = "configuration";
  try {
    const { path } = await loadConfig(undefined);
    return path
      ? { name, status: "ok", detail: path }
      : { name, status: "absent", detail: "no assize.config.yaml here, and none is needed" };
  } catch (error) {
    return { name, status: "broken", detail: messageOf(error) };
  }
}
