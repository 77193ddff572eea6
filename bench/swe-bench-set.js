// SWE-bench's tasks with agents' labelled patches. A release's source distribution stands in for each repository.
// Releases and environments are fetched into ASSIZE_HOME on first use. They need Python 3.9 and 3.11, on the path or under pyenv.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { homeDir } from "../build/base/paths.js";
import { withLock } from "../build/store/lock.js";
import { dataPath, readLines } from "./support.js";

const HIDDEN = ["test_command", "test_patch", "FAIL_TO_PASS", "PASS_TO_PASS"];

const hash = (data) => createHash("sha256").update(data).digest("hex");
const run = (program, ...args) => execFileSync(program, args, { stdio: ["ignore", "ignore", "inherit"] });

export function sweBenchTasks() {
  return readLines(dataPath("swe-bench/tasks.jsonl.gz"));
}

/**
 * "reporting" are the tasks that have right and wrong patches, and no script in the cases. "development" are all others,
 * and "mixed-development" those of them that have both kinds.
 */
export async function sweBenchRows(half, { withTests = false, tasks } = {}) {
  const predictions = readLines(dataPath("swe-bench/predictions.jsonl.gz"));
  const patchesOf = (task) => predictions.filter(({ instance_id }) => instance_id === task.instance_id);
  const isMixed = (task) => new Set(patchesOf(task).map(({ resolved }) => resolved)).size > 1;
  const isReported = (task) =>
    isMixed(task) && !existsSync(join(dataPath("../cases/reproductions"), `${task.instance_id}.py`));
  const belongs = {
    all: () => true,
    reporting: isReported,
    development: (task) => !isReported(task),
    "mixed-development": (task) => isMixed(task) && !isReported(task),
  }[half];
  if (!belongs)
    throw new Error(`There is no half ${half}. Choose development, mixed-development, reporting or all.`);
  const chosen = sweBenchTasks()
    .filter(belongs)
    .sort((a, b) => (hash(a.instance_id) < hash(b.instance_id) ? -1 : 1))
    .slice(0, tasks);
  const rows = [];
  for (const task of chosen) {
    const hidden = { ...Object.fromEntries(HIDDEN.map((name) => [name, task[name]])), reference: task.patch };
    const shared = {
      task_id: task.instance_id,
      problem: task.problem_statement,
      checkout: await checkoutOf(task),
      environment: await environmentOf(task),
      ...(withTests && hidden),
    };
    for (const { model_name_or_path: model, model_patch, resolved } of patchesOf(task))
      rows.push({ ...shared, model, model_patch: model_patch ?? "", label: Number(resolved) });
  }
  return rows;
}

export function checkoutOf({ sdist, sdist_sha256, python }) {
  return made(`releases/${sdist.replace("==", "-")}`, (folder) => {
    const download = `${folder}.download`;
    const only = ["--no-deps", "--no-binary", sdist.split("==")[0]];
    if (!existsSync(download))
      run(findPython(python), "-m", "pip", "download", ...only, "-d", download, sdist);
    const archive = join(download, readdirSync(download)[0]);
    try {
      if (hash(readFileSync(archive)) !== sdist_sha256) throw new Error(`${sdist} has another checksum.`);
      mkdirSync(folder);
      run("tar", "xf", archive, "--no-same-owner", "--strip-components=1", "-C", folder);
    } finally {
      rmSync(download, { recursive: true });
    }
  });
}

export function environmentOf({ python, requirements }) {
  return made(`environments/${python}-${hash(requirements.join()).slice(0, 8)}`, (folder) => {
    run(findPython(python), "-m", "venv", folder);
    run(join(folder, "bin", "python"), "-m", "pip", "install", "--quiet", ...requirements);
  });
}

/** A virtual environment cannot be moved, so a file beside the folder says that it is whole. */
async function made(name, make) {
  const folder = join(homeDir(), "bench", "swe-bench", name);
  if (existsSync(`${folder}.done`)) return folder;
  mkdirSync(join(folder, ".."), { recursive: true });
  await withLock(`${folder}.lock`, new AbortController().signal, async () => {
    if (existsSync(`${folder}.done`)) return;
    rmSync(folder, { recursive: true, force: true });
    make(folder);
    writeFileSync(`${folder}.done`, "");
  });
  return folder;
}

function findPython(version) {
  const versions = join(process.env.PYENV_ROOT ?? join(homedir(), ".pyenv"), "versions");
  const found = existsSync(versions) && readdirSync(versions).find((name) => name.startsWith(`${version}.`));
  return found ? join(versions, found, "bin", "python") : `python${version}`;
}
