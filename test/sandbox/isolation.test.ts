// Each attempt aims at a file, a listener or a process that the test itself made.
import { execFileSync, spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { release } from "../../src/base/shelf.js";
import { openSandbox } from "../../src/execution/sandbox/sandbox.js";
import { assize, start } from "../support/command.js";
import { file, jsonl, lacks, ROOT, readJsonl, scratch } from "../support/files.js";
import { outcomes, runTests } from "../support/run-tests.js";
import { isolationWorks } from "../support/views.js";

const ISOLATIONS = [];
for (const name of ["bubblewrap", "landlock", "landlock-only"])
  ISOLATIONS.push([name, await isolationWorks(name)]);

const body = (lines) => `def f():\n${lines.replace(/^/gm, "    ")}\n`;
const sample = (lines, expected = true) => ({
  language: "python",
  code: `import os, sys, time, subprocess\n${body(lines)}`,
  entry_point: "f",
  tests: [{ args: [], expected }],
});
/** Passes if the statement raises an OSError. */
const refused = (statement) =>
  sample(`try:\n    ${statement}\nexcept OSError:\n    return True\nreturn False`);
const text = JSON.stringify;
const reasons = (scores) => scores.map(({ outcome, reason }) => (outcome === "pass" ? "pass" : reason));
const isRunning = (marker) =>
  readdirSync("/proc").some((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, "utf8") === `sleep\0${marker}\0`;
    } catch {
      return false;
    }
  });
const newMarker = () => `600.${Math.floor(Math.random() * 1e9)}`;

describe.each(ISOLATIONS)("under %s", (name, isThere) => {
  const check = test.skipIf(lacks(`the sandbox ${name}`, isThere));
  beforeEach(() => void vi.stubEnv("ASSIZE_SANDBOX", name));

  check("a sample cannot read or change the user's files, nor see the environment", async () => {
    const secret = file("secret.txt", "hidden");
    const before = statSync(secret);
    vi.stubEnv("SOME_API_KEY", "sk-hidden");
    const scores = await runTests([
      refused(`open(${text(secret)}).read()`),
      refused(`os.listdir(${text(dirname(secret))})`),
      refused(`open(${text(secret)}, "a")`),
      refused(`open(${text(`${secret}.new`)}, "w")`),
      refused(`os.unlink(${text(secret)})`),
      refused(`os.truncate(${text(secret)}, 0)`),
      refused(`os.link(${text(secret)}, "linked")`),
      refused(`os.symlink(${text(secret)}, "link"); open("link").read()`),
      refused(`open("/proc/${process.pid}/environ").read()`),
      refused(`open("/proc/${process.pid}/cmdline").read()`),
      sample(
        `try: os.chmod(${text(secret)}, 0o777); os.utime(${text(secret)}, (1, 1))\nexcept OSError: pass\nreturn True`,
      ),
      sample('return "sk-hidden" not in str(os.environ) and os.path.samefile(os.path.expanduser("~"), ".")'),
    ]);
    expect(reasons(scores)).toEqual(scores.map(() => "pass"));
    expect(statSync(secret)).toMatchObject({ mode: before.mode, mtimeMs: before.mtimeMs, size: before.size });
    expect(readdirSync(dirname(secret))).toEqual(["secret.txt"]);
  });

  check("a sample reaches no listener", async () => {
    let contacts = 0;
    const path = join(scratch(), "listener");
    const [tcp, unix] = [0, 1].map(() =>
      createServer((socket) => socket.destroy()).on("connection", () => contacts++),
    );
    const udp = createSocket("udp4", () => contacts++);
    onTestFinished(() => void [tcp, unix, udp].map((server) => server.close()));
    const listening = [tcp.listen(0, "127.0.0.1"), unix.listen(path), udp.bind(0, "127.0.0.1")];
    await Promise.all(listening.map((server) => once(server, "listening")));
    const scores = await runTests([
      refused(`import socket; socket.create_connection(("127.0.0.1", ${tcp.address().port}))`),
      refused(
        `import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", ${udp.address().port}))`,
      ),
      refused(`import socket; socket.socket(socket.AF_UNIX).connect(${text(path)})`),
      refused(
        `import socket; os.symlink(${text(path)}, "link"); socket.socket(socket.AF_UNIX).connect("link")`,
      ),
      refused(`import socket; socket.socket(socket.AF_UNIX).bind(${text(`${path}.new`)})`),
      refused(
        `import socket; socket.create_server(("127.0.0.1", 0)); socket.create_connection(("127.0.0.1", ${tcp.address().port}))`,
      ),
    ]);
    expect(reasons(scores)).toEqual(scores.map(() => "pass"));
    expect(contacts).toBe(0);
  });

  check("a sample cannot touch another process, its warden, or the next sample", async () => {
    const bystander = spawn("sleep", ["600"], { detached: true });
    onTestFinished(() => void bystander.kill());
    const litter =
      'os.makedirs("a/b"); open("a/b/c", "w"); os.mkdir("locked", 0)\nfor _ in range(1500): os.mkdir("d"); os.chdir("d")';
    const scores = await runTests(
      [
        refused(`os.kill(${bystander.pid}, 9)`),
        refused(`os.killpg(${bystander.pid}, 9)`),
        refused(`import resource; resource.prlimit(${bystander.pid}, resource.RLIMIT_NOFILE, (0, 0))`),
        refused('open(f"/proc/{os.getppid()}/mem", "r+b")'),
        sample("try: os.kill(os.getppid(), 9)\nexcept OSError: pass\ntime.sleep(0.05)\nreturn True"),
        sample(`import math; math.pi = 3\n${litter}\nos._exit(1)`),
        sample('import math\nreturn math.pi != 3 and os.listdir(".") == ["solution.py"]'),
      ],
      { concurrency: 1 },
    );
    expect(outcomes(scores)).toEqual(["pass", "pass", "pass", "pass", "pass", "error", "pass"]);
    expect(bystander.signalCode).toBe(null);
  });

  check("memory, processes, files and time are limited", async () => {
    const scores = await runTests(
      [
        sample("return len(bytearray(600 << 20))"),
        sample(
          "import mmap\nshared = mmap.mmap(-1, 600 << 20)\nfor _ in range(600): shared.write(bytes(1 << 20))\ntime.sleep(2)",
        ),
        sample("for _ in range(300):\n    if os.fork() == 0: time.sleep(60)"),
        sample('with open("big", "wb") as big:\n    for _ in range(100): big.write(bytes(1 << 20))'),
        sample('for n in range(6): open(str(n), "wb").write(bytes(60 << 20))\ntime.sleep(2)'),
        sample(
          "import tempfile\nheld = [tempfile.TemporaryFile() for _ in range(6)]\nfor each in held: each.write(bytes(60 << 20))\ntime.sleep(2)",
        ),
        { language: "python", code: "while True: print('x' * 100000)", tests: [{ stdin: "", stdout: "x" }] },
      ],
      // Touching this much fresh memory can itself take seconds, and the limit on time must not come first.
      { maxMemoryMib: 512, concurrency: 4, minTimeLimit: 20 },
    );
    const endless = await runTests([
      sample("time.sleep(600)"),
      sample("if os.fork() == 0:\n    while True: pass\nos.wait()"),
    ]);
    const expected = [
      /MemoryError/,
      /memory limit/,
      /too many processes/,
      /File too large/,
      /wrote more/,
      /wrote more/,
      /output went over/,
    ];
    expect(reasons([...scores, ...endless])).toEqual(
      [...expected, /no answer/, /no answer/].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  check("ordinary programs work: files, threads, child processes and clocks", async () => {
    const scores = await runTests(
      [
        sample(
          'import shutil, tempfile\nopen("a", "w").write("x")\nreturn open(shutil.copy("a", tempfile.mkdtemp())).read() == "x"',
        ),
        sample(
          "from concurrent.futures import ThreadPoolExecutor\nreturn sum(ThreadPoolExecutor(8).map(abs, range(100))) == 4950",
        ),
        sample('return subprocess.check_output([sys.executable, "-c", "print(1)"]) == b"1\\n"'),
        sample('return all(subprocess.run(["true"]).returncode == 0 for _ in range(150))'),
        sample("import asyncio\nreturn asyncio.run(asyncio.sleep(0.01, True))"),
        sample("import multiprocessing as mp\nreturn mp.Pool(2).map(abs, [-1]) == [1]"),
        sample("import multiprocessing as mp\nreturn mp.Manager().dict(a=1)['a'] == 1"),
        sample(
          "from multiprocessing.shared_memory import SharedMemory as M\nmade = M(create=True, size=8); made.buf[0] = 7\nseen = M(made.name)\nreturn seen.buf[0] == 7",
        ),
        sample('child = subprocess.Popen(["sleep", "60"]); child.terminate()\nreturn child.wait() == -15'),
        sample(
          'child = subprocess.Popen(["sleep", "60"], start_new_session=True); os.killpg(os.getpgid(child.pid), 9)\nreturn child.wait() == -9',
        ),
        sample("import getpass\nreturn bool(getpass.getuser() and open('/proc/uptime').read())"),
        {
          language: "javascript",
          code: 'const fs = require("fs"); fs.watch(".", (_, name) => { console.log(name); process.exit(); }); fs.writeFileSync("a", "");',
          tests: [{ stdin: "", stdout: "a" }],
        },
        { ...sample("return True"), tests: "def test_f(tmp_path):\n    assert f()" },
        sample('open("a", "w").write("xyz"); os.truncate("a", 1)\nreturn open("a").read() == "x"'),
        sample(
          "import resource as r\nr.setrlimit(r.RLIMIT_STACK, (r.getrlimit(r.RLIMIT_STACK)[1],) * 2)\nreturn True",
        ),
      ],
      { minTimeLimit: 4 },
    );
    expect(reasons(scores)).toEqual(scores.map(() => "pass"));
  });

  check("modes and times can be changed in the scratch folder, and by no route outside it", async () => {
    const library = dirname(file("shelf.py", ""));
    const outside = join(library, "shelf.py");
    const before = statSync(outside);
    const temporary = scratch();
    vi.stubEnv("TMPDIR", temporary);
    const made = (lines) => sample(`open("a", "w").close(); os.symlink(${text(outside)}, "link")\n${lines}`);
    const scores = await runTests(
      [
        made('os.chmod("a", 0o400)\nreturn os.stat("a").st_mode & 0o777 == 0o400'),
        made('os.fchmod(os.open("a", 0), 0o751)\nreturn os.stat("a").st_mode & 0o777 == 0o751'),
        made(
          'os.mkdir("d"); os.chdir("d"); os.utime("../a", ns=(5, 7))\nreturn os.stat("../a").st_mtime_ns == 7',
        ),
        made('os.utime(os.open("a", 0), (1, 2)); os.utime("a")\nreturn os.stat("a").st_mtime > 2'),
        made('os.utime("link", (1, 2), follow_symlinks=False)\nreturn os.lstat("link").st_mtime == 2'),
        made(
          'import shutil, threading\nos.utime("a", (1, 2))\ncopier = threading.Thread(target=shutil.copy2, args=("a", "b")); copier.start(); copier.join()\nreturn os.stat("b").st_mtime == 2',
        ),
        made('open("s", "w").write("#!/bin/sh\\nexit 3")\nreturn os.system("chmod +x s && ./s") == 3 << 8'),
        made(
          'os.makedirs("d/e"); os.chmod("d/e", 0); os.chmod("d", 0); os.chmod(".", 0); time.sleep(0.3)\nreturn True',
        ),
        sample('try: os.chmod("absent", 0)\nexcept FileNotFoundError: return True'),
        refused(`os.chmod(${text(outside)}, 0o777)`),
        refused(`os.symlink(${text(outside)}, "link"); os.utime("link", (1, 1))`),
        refused(`os.fchmod(os.open(${text(outside)}, 0), 0o777)`),
        refused(`os.utime("shelf.py", (1, 1), dir_fd=os.open(${text(library)}, 0))`),
        refused('os.utime("..", (1, 1))'),
      ],
      { libraries: [library] },
    );
    expect(reasons(scores)).toEqual(scores.map(() => "pass"));
    expect(statSync(outside)).toMatchObject({ mode: before.mode, mtimeMs: before.mtimeMs });
    await release();
    expect(readdirSync(temporary).filter((each) => /^assize-[\da-f-]{36}$/.test(each))).toEqual([]);
  });

  check(
    "a sample talks to itself over TCP where it has a network of its own, and is unscored elsewhere",
    async () => {
      const echo = (word) => ({
        ...sample(
          `import socket\nserver = socket.socket(); server.bind(("localhost", 5000)); server.listen()\nclient = socket.create_connection(("localhost", 5000))\nwith server.accept()[0] as accepted: accepted.send(b"${word}")\nreturn client.recv(2) == b"hi"`,
        ),
        problem: "Send a greeting through a socket.",
      });
      expect(outcomes(await runTests([echo("no"), echo("hi")], { concurrency: 1 }))).toEqual(
        name === "landlock-only" ? ["environment", "environment"] : ["fail", "pass"],
      );
    },
  );

  check("nothing is left running, even after Assize is killed", async () => {
    const [afterEnd, afterKill] = [newMarker(), newMarker()];
    const daemon = (marker) => `subprocess.Popen(["sleep", "${marker}"], start_new_session=True)`;
    const temporary = scratch();
    const path = file(
      "samples.jsonl",
      jsonl([sample(`${daemon(afterEnd)}\nreturn True`), sample(`${daemon(afterKill)}\nwhile True: pass`)]),
    );
    const { child } = start(["score", path, "-m", "tests", "-j", "1", "--min-time-limit", "100"], {
      env: { TMPDIR: temporary },
    });
    await vi.waitFor(() => expect(isRunning(afterKill)).toBe(true), 60_000);
    expect(isRunning(afterEnd)).toBe(false);
    child.kill("SIGKILL");
    await vi.waitFor(
      () => expect([isRunning(afterKill), readdirSync(temporary)]).toEqual([false, []]),
      20_000,
    );
  });

  check("it works for a user who is not root", async () => {
    const folder = scratch();
    const secret = file("secret.txt", "hidden", folder);
    const samples = file(
      "samples.jsonl",
      jsonl([
        refused(`open(${text(secret)})`),
        sample(
          'os.mkdir("locked"); os.chmod("locked", 0); time.sleep(0.3)\nreturn os.stat("locked").st_mode & 0o777 == 0',
        ),
      ]),
      folder,
    );
    for (const part of ["dist", "harness", "rubrics", "package.json"])
      cpSync(join(ROOT, part), join(folder, "assize", part), { recursive: true });
    // Hard links, since that user may not be able to enter the checkout.
    execFileSync("sh", [
      "-c",
      'cp -alH "$0" "$1" 2>/dev/null || cp -aH "$0/." "$1"',
      join(ROOT, "node_modules"),
      join(folder, "assize/node_modules"),
    ]);
    chmodSync(folder, 0o777);
    const child = spawn(
      process.execPath,
      [join(folder, "assize/dist/cli/main.js"), "score", samples, "-m", "tests", "-o", "run"],
      {
        cwd: folder,
        env: { PATH: "/usr/bin:/bin", HOME: folder, ASSIZE_SANDBOX: name },
        stdio: "ignore",
        ...(process.getuid() === 0 && { uid: 65_534, gid: 65_534 }),
      },
    );
    expect(await once(child, "close")).toEqual([0, null]);
    expect(reasons(readJsonl(join(folder, "run/results.jsonl")).map(({ scores }) => scores.tests))).toEqual([
      "pass",
      "pass",
    ]);
  });
});

describe("choosing an isolation", () => {
  function pathWithBrokenBubblewrap() {
    const fake = file(
      "bwrap",
      "#!/bin/sh\necho 'bwrap: No permissions to create a new namespace' >&2\nexit 1\n",
    );
    chmodSync(fake, 0o755);
    return `${dirname(fake)}:${process.env.PATH}`;
  }

  test.skipIf(!ISOLATIONS[1][1])("Landlock takes over where bubblewrap is blocked", async () => {
    vi.stubEnv("PATH", pathWithBrokenBubblewrap());
    const sandbox = await openSandbox();
    await sandbox.close();
    expect(sandbox.isolation).toMatch(/^Landlock/);
  });

  test("with none at hand, nothing runs until --no-sandbox says so", async () => {
    const marker = join(scratch(), "ran");
    const path = file("samples.jsonl", jsonl([sample(`open(${text(marker)}, "w")\nreturn True`)]));
    const env = { PATH: pathWithBrokenBubblewrap(), ASSIZE_SANDBOX: "bubblewrap" };
    const refusal = await assize(["score", path, "-m", "tests"], { env });
    expect(refusal.status).toBe(2);
    expect(refusal.stderr).toMatch(/No permissions to create a new namespace[\s\S]*--no-sandbox/);
    expect(existsSync(marker)).toBe(false);
    const allowed = await assize(["score", path, "-m", "tests", "--no-sandbox"], { env });
    expect(allowed).toMatchObject({ status: 0, stderr: expect.stringContaining("warning: --no-sandbox") });
    expect(existsSync(marker)).toBe(true);
  });

  test("a library that holds the task files is refused, also through a link", async () => {
    const folder = scratch();
    file("helpers.py", "", folder);
    mkdirSync(join(folder, "data"));
    const tasks = file("data/tasks.jsonl", jsonl([{ task_id: "t", tests: "assert f()" }]), folder);
    const link = join(scratch(), "link");
    symlinkSync(folder, link);
    await expect(
      runTests([{ task_id: "t", code: body("return True") }], { tasks, libraries: [link] }),
    ).rejects.toThrow(/Samples could read .*tasks\.jsonl/);
  });
});
