/** What is compiled once for all samples: the harness and the compile server, with the runtime's settings for each. */
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { harnessFolder, runTool } from "../../../execution/sandbox/tools.js";
import type { Sdk } from "./sdk.js";

export const HARNESS = "assize-harness.dll";
export const SERVER = "assize-compiler.dll";

/** They keep the threads few and the start quick, and make the runtime the same on every machine. */
export const RUNTIME_ENV = {
  DOTNET_EnableDiagnostics: "0",
  // It needs a file in memory, which the sandbox refuses.
  DOTNET_EnableWriteXorExecute: "0",
  DOTNET_gcConcurrent: "0",
  DOTNET_TieredPGO: "0",
  DOTNET_PROCESSOR_COUNT: "2",
  // The default is the size of the processor's cache, which can be hundreds of MiB.
  DOTNET_GCgen0size: "1000000",
  DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "false",
};
/** Without ICU, texts are sorted by their characters' numbers, and every culture is the invariant one. */
export const WITHOUT_ICU = { DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" };

const USINGS = [
  "System",
  "System.Collections.Generic",
  "System.IO",
  "System.Linq",
  "System.Threading",
  "System.Threading.Tasks",
];

export async function buildHarness(sdk: Sdk, folder: string, signal: AbortSignal): Promise<void> {
  const framework = { name: "Microsoft.NETCore.App", version: sdk.runtime };
  writeFileSync(join(folder, "usings.cs"), USINGS.map((name) => `global using ${name};\n`).join(""));
  const compile = (part: string, output: string, references: string[]): Promise<string> => {
    const source = join(harnessFolder("csharp"), part);
    const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".cs"),
    );
    writeFileSync(
      join(folder, output.replace(/dll$/, "runtimeconfig.json")),
      JSON.stringify({ runtimeOptions: { framework } }),
    );
    const args = [
      ...[join(sdk.compiler, "csc.dll"), "-nologo", "-optimize", "-warn:0", `-out:${output}`, "usings.cs"],
      ...[...sdk.references, ...references].map((path) => `-reference:${path}`),
      ...files.map((name) => join(source, name)),
    ];
    return runTool(sdk.host, args, {
      cwd: folder,
      signal,
      env: { ...RUNTIME_ENV, ...WITHOUT_ICU, DOTNET_gcServer: "0" },
    });
  };
  const roslyn = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"].map((name) =>
    join(sdk.compiler, name),
  );
  await Promise.all([compile("runtime", HARNESS, []), compile("compiler", SERVER, roslyn)]);
}
