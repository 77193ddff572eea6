import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";

export interface Build {
  gpu: "metal" | "cuda" | "vulkan" | false;
  /** Prebuilt packages under `@node-llama-cpp/`. The CPU build comes too, for when the GPU's driver fails. */
  packages: string[];
}

export function buildForThisMachine(): Build {
  const wanted = process.env.ASSIZE_GPU || "auto";
  if (!["auto", "off", "cuda", "vulkan"].includes(wanted))
    throw new AssizeError(`ASSIZE_GPU is "${wanted}". Set it to auto, off, cuda or vulkan.`);
  return buildFor(process.platform, process.arch, wanted === "auto" ? gpuDriver() : wanted);
}

export function buildFor(platform: string, arch: string, driver: string): Build {
  if (platform === "darwin" && arch === "arm64")
    return { gpu: driver === "off" ? false : "metal", packages: ["mac-arm64-metal"] };
  const cpu = `${{ darwin: "mac", win32: "win" }[platform] ?? platform}-${arch === "arm" ? "armv7l" : arch}`;
  const hasGpuBuilds = cpu === "linux-x64" || cpu === "win-x64";
  if (hasGpuBuilds && driver === "vulkan") return { gpu: "vulkan", packages: [cpu, `${cpu}-vulkan`] };
  // The CUDA build needs NVIDIA's toolkit as well as the driver; without it the library falls back on Vulkan.
  if (hasGpuBuilds && driver === "cuda")
    return { gpu: "cuda", packages: [cpu, `${cpu}-vulkan`, `${cpu}-cuda-ext`, `${cpu}-cuda`] };
  return { gpu: false, packages: [cpu] };
}

function gpuDriver(): string {
  const inSystem = (name: string): boolean =>
    process.platform === "win32" &&
    existsSync(join(process.env.SystemRoot ?? "C:\\Windows", "System32", name));
  if (
    existsSync("/proc/driver/nvidia/version") ||
    existsSync("/usr/lib/wsl/lib/libcuda.so.1") ||
    inSystem("nvcuda.dll")
  )
    return "cuda";
  return existsSync("/dev/dri/renderD128") || inSystem("vulkan-1.dll") ? "vulkan" : "none";
}

/** One thread a core. More threads than cores spin against each other, and are many times slower. */
export function threadCount(): number {
  const chosen = Number(process.env.ASSIZE_THREADS);
  return Number.isInteger(chosen) && chosen > 0 ? chosen : Math.min(availableParallelism(), containerCores());
}

/** Node 20 does not count a container's CPU quota. */
function containerCores(): number {
  try {
    const [quota, period] = readFileSync("/sys/fs/cgroup/cpu.max", "utf8").split(" ");
    return Math.ceil(Number(quota) / Number(period)) || Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}
