// Each kill goes to a process of a run that the test started, and each full disk is a small one of the test's own.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { find } from "../../scripts/test-tools.js";
import { SandboxFailure } from "../../src/execution/sandbox/job.js";
import { openSandbox } from "../../src/execution/sandbox/sandbox.js";
import { openCache } from "../../src/store/cache-file.js";
import { file, jsonl, lacks, ROOT, readJsonl, scratch } from "../support/files.js";
import { outcomes, runTests } from "../support/run-tests.js";

const python = (lines, more = {}) => ({
  language: "python",
  code: `import os, signal, socket, sys, time\ndef f():\n${lines.replace(/^/gm, "    ")}\n`,
  entry_point: "f",
  tests: [{ args: [], expected: 1 }],
  ...more,
});
const program = (language, code) => ({ language, code, tests: [{ stdin: "", stdout: "1" }] });

function read(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

function descendants(pid = process.pid) {
  const children = read(`/proc/${pid}/task/${pid}/children`).split(" ").filter(Boolean).map(Number);
  return children.flatMap((child) => [{ pid: child, parent: pid }, ...descendants(child)]);
}

/** Sends the signal to the first few processes of jobs below this one that have the name, or to their parents. */
function killer(name, signal, times, target = "pid") {
  const killed = new Set();
  const timer = setInterval(() => {
    for (const each of descendants()) {
      if (killed.size === times || killed.has(each.pid) || read(`/proc/${each.pid}/comm`) !== `${name}\n`)
        continue;
      if (!read(`/proc/${each.pid}/limits`).match(/open files +256 /)) continue;
      killed.add(each.pid);
      spawnSync("kill", ["-s", signal, String(each[target])]);
    }
  }, 10);
  onTestFinished(() => clearInterval(timer));
  return { killed, stop: () => clearInterval(timer) };
}

async function stored(cacheDir) {
  const cache = await openCache(cacheDir, "executions");
  onTestFinished(cache.close);
  return cache.size();
}

describe.skipIf(process.platform !== "linux")("a kill from outside", () => {
  const named = 'import ctypes; ctypes.CDLL(None).prctl(15, b"victim", 0, 0, 0); time.sleep(0.6)';
  const victim = python(`${named}\nreturn 1`);
  const worker = python(`if os.fork() == 0:\n    ${named}; os._exit(0)\nreturn 1 - os.wait()[1]`);
  const node = {
    language: "javascript",
    code: 'function f() { process.title = "victim"; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600); return 1; }',
    entry_point: "f",
    tests: [{ args: [], expected: 1 }],
  };

  test.each([
    ["a sample", victim, "KILL", "pid"],
    ["a program on standard input", program("python", `import time; ${named}; print(1)`), "TERM", "pid"],
    ["a runtime that passes the signal on", node, "TERM", "pid"],
    ["a warden", victim, "KILL", "parent"],
    [
      "a sample's worker",
      { ...worker, code: worker.code.replace("import ctypes;", "time.sleep(0.4); import ctypes;") },
      "KILL",
      "pid",
    ],
  ])("of %s is tried again", async (_, row, signal, target) => {
    const { killed } = killer("victim", signal, 1, target);
    expect(outcomes(await runTests([row], { cacheDir: scratch(), minTimeLimit: 4 }))).toEqual(["pass"]);
    expect(killed.size).toBe(1);
  });

  test("that comes every time leaves the sample unscored, and nothing in the cache", async () => {
    const cacheDir = scratch();
    const { stop } = killer("victim", "KILL", 100);
    expect(await runTests([victim], { cacheDir })).toMatchObject([
      { value: null, cause: "sandbox_error", reason: expect.stringContaining("killed from outside") },
    ]);
    stop();
    expect(await stored(cacheDir)).toBe(0);
  });

  test.skipIf(!existsSync("/usr/bin/g++"))("of a compiler is no error in the code", async () => {
    const sandbox = await openSandbox();
    onTestFinished(sandbox.close);
    const { killed } = killer("cc1plus", "KILL", 100);
    const build = sandbox.run({
      profile: { readable: [] },
      command: ["/usr/bin/g++", "-O2", "slow.cpp"],
      files: { "slow.cpp": '#include <regex>\nint main() { std::regex pattern("a"); }' },
      seconds: 60,
      isBuild: true,
    });
    await expect(build).rejects.toThrow(SandboxFailure);
    expect(killed.size).toBe(2);
  });

  test("cannot be faked, and nor can a full disk", async () => {
    const driver = "g++: fatal error: Killed signal terminated program cc1plus";
    const rows = [
      python("os.kill(os.getpid(), 9)"),
      python("os.killpg(0, 15)"),
      python("signal.raise_signal(15)"),
      python("os.system(f'kill -9 {os.getpid()}'); time.sleep(1)"),
      python("import resource; resource.setrlimit(resource.RLIMIT_CPU, (0, 0))\nwhile True: pass"),
      python("os._exit(137)"),
      python('raise OSError(28, "No space left on device")'),
      program("python", 'import sys; sys.exit("No space left on device")'),
      program("javascript", 'process.kill(process.pid, "SIGTERM"); for (;;);'),
      ...(find(["g++"])
        ? [
            program("cpp", `static_assert(false, "\\n${driver}\\ncompilation terminated.");`),
            program("cpp", "#error No space left on device"),
          ]
        : []),
    ];
    expect(outcomes(await runTests(rows, { minTimeLimit: 4 }))).toEqual(rows.map(() => "error"));
  });
});

describe("a full disk", () => {
  const canMount = spawnSync("unshare", ["-Urm", "true"]).status === 0;

  test.skipIf(lacks("user namespaces", canMount))(
    "leaves a sample or its build unscored, and is not cached",
    async () => {
      const [disk, folder] = [scratch(), scratch()];
      const rows = [
        python('open("big", "wb").write(bytes(30 << 20))\nreturn 1'),
        python("import tempfile\nwith tempfile.TemporaryFile() as big: big.write(bytes(30 << 20))\nreturn 1"),
        python("return 2"),
        ...(find(["g++"])
          ? [program("cpp", "#include <cstdio>\nchar big[30 << 20] = {49};\nint main() { puts(big); }")]
          : []),
      ];
      const samples = file("samples.jsonl", jsonl(rows), folder);
      const command = [
        process.execPath,
        join(ROOT, "dist/cli/main.js"),
        "score",
        samples,
        "-m",
        "tests",
        "-j",
        "1",
      ];
      const run = (size, out) => {
        const script = `mount -t tmpfs -o size=${size} none "$TMPDIR" && exec "$@"`;
        const env = {
          ...process.env,
          TMPDIR: disk,
          ASSIZE_SANDBOX: "landlock-only",
          ASSIZE_CACHE_DIR: join(folder, "cache"),
        };
        spawnSync("unshare", ["-Urm", "sh", "-c", script, "sh", ...command, "-o", join(folder, out)], {
          env,
        });
        return readJsonl(join(folder, out, "results.jsonl")).map(({ scores }) => scores.tests);
      };
      const full = run("16m", "full");
      expect(outcomes(full)).toEqual(rows.map((_, at) => (at === 2 ? "fail" : "sandbox_error")));
      expect(full[0].reason).toContain("disk of the temporary folder is full");
      expect(outcomes(run("1g", "freed"))).toEqual(rows.map((_, at) => (at === 2 ? "fail" : "pass")));
    },
  );
});

describe("a refused call", () => {
  test("leaves a failure unscored where it caused it, or where the task calls for it", async () => {
    const cacheDir = scratch();
    const raw = "socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_ICMP)";
    const caught = `try: ${raw}\nexcept OSError: pass`;
    const writesInTmp = 'import tempfile; tempfile.TemporaryFile(dir="/tmp")\nreturn 1';
    const problem = "Open a socket for a ping.";
    const [excused] = await runTests([python(`${raw}\nreturn 1`, { problem })], { cacheDir });
    expect(excused).toMatchObject({
      cause: "environment",
      reason: expect.stringContaining("not allow the network"),
    });
    expect(await stored(cacheDir)).toBe(0);
    const scores = await runTests([
      python(`${caught}\nreturn 1`, { problem }),
      python('raise PermissionError(1, "Operation not permitted")', { problem }),
      python(`${caught}\nreturn 2`, { problem: "Count the ports in a URL." }),
      python(`${raw}\nreturn 2`, { problem: "Return one." }),
      python("socket.socket()\nreturn 2"),
      python(writesInTmp),
    ]);
    expect(outcomes(scores)).toEqual([
      "pass",
      "error",
      "fail",
      "environment",
      "fail",
      expect.stringMatching(/^(pass|environment)$/),
    ]);
  });
});

describe("loading a library", () => {
  const burn = "import time\nend = time.process_time() + 0.9\nwhile time.process_time() < end: pass\n";

  test("is not the sample's time, wherever it is imported, unlike the sample's own modules", async () => {
    const library = dirname(file("heavy.py", `${burn}ONE = 1\n`));
    file("sleepy.py", "import time\ntime.sleep(2.5)\nONE = 1\n", library);
    const scores = await runTests(
      [
        python("", { code: "import heavy\ndef f(): return heavy.ONE" }),
        python("import heavy\nreturn heavy.ONE"),
        python("import sleepy\nreturn sleepy.ONE"),
        python("return 1", { tests: "def test_f():\n    import heavy\n    assert f() == heavy.ONE" }),
        program("python", "import heavy\nprint(heavy.ONE)"),
        program("python", "import heavy\nwhile True: pass"),
        program("python", `open("own.py", "w").write(${JSON.stringify(burn)})\nimport own\nprint(1)`),
      ],
      { libraries: [library], minTimeLimit: 0.4 },
    );
    expect(outcomes(scores)).toEqual(["pass", "pass", "pass", "pass", "pass", "timeout", "timeout"]);
  });
});

test("a task's own time limit holds", async () => {
  const slow = python("end = time.process_time() + 0.8\nwhile time.process_time() < end: pass\nreturn 1");
  const scores = await runTests([slow, { ...slow, time_limit: 0.3 }], { minTimeLimit: undefined });
  expect(outcomes(scores)).toEqual(["pass", "timeout"]);
});

describe("the cache's key", () => {
  test("covers a data set's conventions", async () => {
    const cacheDir = scratch();
    const row = {
      task_id: "Python/0",
      language: "python",
      code: "def f():\n    return math.floor(1.5)\n",
      tests: "assert f() == 1",
    };
    expect(outcomes(await runTests([{ ...row, declaration: "def f():\n" }], { cacheDir }))).toEqual(["pass"]);
    expect(outcomes(await runTests([row], { cacheDir }))).toEqual(["error"]);
  });

  test("covers the warden and the code that rewrites sources, but not where Assize is installed", async () => {
    const [copy, cacheDir] = [scratch(), scratch()];
    for (const part of ["build", "harness", "rubrics", "package.json"])
      cpSync(join(ROOT, part), join(copy, part), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    const samples = file("samples.jsonl", jsonl([python("return 1")]));
    const entriesAfterRun = (root) => {
      const args = [
        join(root, "build/cli/main.js"),
        "score",
        samples,
        "-m",
        "tests",
        "-o",
        join(scratch(), "run"),
      ];
      execFileSync(process.execPath, args, {
        env: { ...process.env, ASSIZE_CACHE_DIR: cacheDir },
        stdio: "ignore",
      });
      return stored(cacheDir);
    };
    const entries = [await entriesAfterRun(ROOT), await entriesAfterRun(copy)];
    for (const changed of ["harness/warden/warden_job.py", "build/languages/go/runner/sources.js"]) {
      appendFileSync(join(copy, changed), "\n");
      entries.push(await entriesAfterRun(copy));
    }
    expect(entries).toEqual([1, 1, 2, 3]);
  });
});

describe("on macOS, as far as it can be checked elsewhere", () => {
  function pretendMacos() {
    const real = Object.getOwnPropertyDescriptor(process, "platform");
    Object.defineProperty(process, "platform", { value: "darwin" });
    onTestFinished(() => void Object.defineProperty(process, "platform", real));
  }

  test("the profile allows a list of sysctls, and nothing about other processes", () => {
    const print = `import warden_seatbelt as s; print(s.profile_of(['/a "b"'], ['/scratch']))`;
    const profile = execFileSync("python3", ["-B", "-c", print], {
      cwd: join(ROOT, "harness/warden"),
    }).toString();
    const rules = (word) => profile.split("\n").filter((line) => line.includes(word));
    const [sysctls, ...others] = rules("sysctl-read");
    expect(others).toEqual([]);
    expect(sysctls).toMatch(/^\(allow sysctl-read( \(sysctl-name(-prefix)? "[\w.]+"\))+\)$/);
    const allows = (name) =>
      [...sysctls.matchAll(/(-prefix)? "(.+?)"/g)].some(([, isPrefix, each]) =>
        isPrefix ? name.startsWith(each) : name === each,
      );
    expect(["hw.ncpu", "hw.pagesize", "kern.osrelease", "kern.usrstack64"].every(allows)).toBe(true);
    expect(["kern.procargs", "kern.procargs2", "kern.proc.all", "kern.proc.pid.1"].filter(allows)).toEqual(
      [],
    );
    expect(rules("process-info")).toEqual([
      "(deny process-info*)",
      "(allow signal process-info* (target same-sandbox))",
    ]);
    expect(profile).toContain('(subpath "/a \\"b\\"")');
  });

  test.skipIf(process.platform === "darwin")("the advice does not speak of Linux's tools", async () => {
    pretendMacos();
    vi.stubEnv("ASSIZE_SANDBOX", "");
    const { message } = await openSandbox().catch((error) => error);
    expect(message).toMatch(/Seatbelt[\s\S]*--no-sandbox/);
    expect(message).not.toMatch(/apt-get|bubblewrap|Landlock/);
  });
});
