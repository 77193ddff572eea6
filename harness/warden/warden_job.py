"""One job, from its files to its end."""

from __future__ import annotations

import _socket
import fcntl
import json
import os
import select
import signal
import struct
import sys
import time
from typing import TYPE_CHECKING, Any, Callable, NoReturn

import warden_meter as meter
import warden_scratch as scratch
from warden_broker import Broker
from warden_channel import Channel
from warden_confine import Confinement, Step
from warden_loading import Loading

if TYPE_CHECKING:
    from warden_view import View

# A step's time counts from the next report. Most endless loops start at once, so the first reports come sooner.
FIRST_TICK_SECONDS, TICK_SECONDS = 0.02, 0.1
# Frames gather for a share of the job's age, which spares a switch of process for each small result.
GATHER_SHARE = 0.1
BRIEF_GATHER_SECONDS, FIRST_GATHER_SECONDS, MOST_GATHER_SECONDS = 0.001, 0.002, 0.02
SMALL_READ, LARGE_READ = 4096, 1 << 15
F_SETPIPE_SZ = 1031
STDIN_FILE = "assize-stdin"
# Without the wrappers of `signal`, whose conversions are costly in a forked process.
bare_signal: Any = sys.modules["_signal"]


class Warden:
    def __init__(
        self, channel: Channel, confinement: Confinement, folder: str, forked: Callable[[list[str]], None] | None
    ) -> None:
        self.channel = channel
        self.confinement = confinement
        self.folder = folder
        self.forked = forked
        self.child_ended, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)

    def run_next(self) -> None:
        kind, size = self.channel.next_header()
        header = self.channel.read(size)
        # Anything else was meant for a job that has ended.
        if kind != b"J":
            return
        request = json.loads(header)
        for name, length in request["files"]:
            if "/" in name:
                os.makedirs(os.path.dirname(name), exist_ok=True)
            file = os.open(name, os.O_WRONLY | os.O_CREAT, 0o700)
            self.channel.copy_to(file, length)
            os.close(file)
            if request["keepsWritten"]:
                scratch.backdate(name)
        view = self.make_view(request["view"]) if request["view"] else None
        self.channel.wipe()
        job = Job(self, request, view)
        try:
            job.watch()
        finally:
            job.kill_all()
        job.report()
        if view:
            view.close()
        scratch.empty(self.folder)

    def make_view(self, plan: dict[str, Any]) -> View:
        # Most wardens never need it, and start sooner without.
        sys.path.insert(0, os.path.dirname(__file__))
        from warden_view import View

        del sys.path[0]
        view = View(plan, self.folder)
        view.prepare(self.channel)
        return view


class Job:
    def __init__(self, warden: Warden, request: dict[str, Any], view: View | None) -> None:
        self.warden = warden
        self.view = view
        self.channel = warden.channel
        self.request = request
        self.limits: dict[str, int] = request["limits"]
        self.ending: dict[str, Any] = {}
        self.given = scratch.stamp_files() if request["keepsWritten"] else {}
        self.reaped_seconds = 0.0
        self.tasks_at_most = 1
        self.had_children = False
        self.free_at_start = self.least_free = scratch.free_bytes(warden.folder)
        self.started = time.monotonic()
        # A server is not metered between requests.
        self.is_idle = False
        # A job that waits for this process, to take its output or allow a thread, is not asleep.
        self.was_served = False
        self.outputs: dict[int, bytes] = {}
        self.requests: int | None = None
        descriptors = [self.open_input(), self.open_output(b"O"), self.open_output(b"E"), self.open_output(b"F")]
        self.loading = Loading(self.limits["loadingSeconds"])
        descriptors += self.loading.open()
        self.gathers_until, self.longest_gather = 0.0, MOST_GATHER_SECONDS
        self.gather()
        plan = warden.confinement.plan(self.limits, view.root if view else None)
        near, far = _socket.socketpair()
        self.pid = os.fork()
        if self.pid == 0:
            self.become_job(plan, descriptors, far)
        for descriptor in descriptors:
            os.close(descriptor)
        far.close()
        message, rights, _, _ = near.recvmsg(4096, _socket.CMSG_SPACE(4))
        near.close()
        if message != b"confined":
            raise OSError(f"a job could not be confined: {message.decode(errors='replace')}")
        self.listener: int | None = struct.unpack("i", rights[0][2])[0] if rights else None
        self.broker = Broker(warden.confinement, self.pid, self.allows_new_task)

    def open_input(self) -> int:
        if self.request["isServer"]:
            source, self.requests = os.pipe()
            return source
        if not os.access(STDIN_FILE, os.F_OK):
            return os.open(os.devnull, os.O_RDONLY)
        source = os.open(STDIN_FILE, os.O_RDONLY)
        os.unlink(STDIN_FILE)
        return source

    def open_output(self, kind: bytes) -> int:
        if kind == b"O" and not self.request["wantsOutput"]:
            return os.open(os.devnull, os.O_WRONLY)
        source, target = os.pipe()
        if kind == b"F" and sys.platform == "linux":
            try:
                fcntl.fcntl(target, F_SETPIPE_SZ, 1 << 18)
            except OSError:
                pass  # The user's pipes hold their share of memory already.
        self.outputs[source] = kind
        return target

    def become_job(self, plan: list[Step], descriptors: list[int], warden: _socket.socket) -> NoReturn:
        try:
            try:
                signal.set_wakeup_fd(-1)
                bare_signal.signal(bare_signal.SIGCHLD, bare_signal.SIG_DFL)
                listener = self.warden.confinement.apply(plan)
            except Exception as error:
                warden.send(str(error).encode())
                raise
            rights = [] if listener is None else [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", listener))]
            warden.sendmsg([b"confined"], rights)
            warden.close()
            for number, descriptor in enumerate(descriptors):
                os.dup2(descriptor, number)
            os.closerange(len(descriptors), 1024)
            if self.warden.forked:
                self.warden.forked(self.request["command"])
            else:
                signal.signal(signal.SIGPIPE, signal.SIG_DFL)
                signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
                if self.view:
                    os.chdir(self.view.start)
                    os.environ.update(self.view.env)
                os.execv(self.request["command"][0], self.request["command"])
        except BaseException as error:
            os.write(2, f"{self.request['command'][0]} did not start: {error!r}\n".encode())
        finally:
            os._exit(127)

    def watch(self) -> None:
        poller = select.poll()
        for descriptor in [0, self.warden.child_ended, *self.outputs, *filter(None, [self.listener])]:
            poller.register(descriptor, select.POLLIN)
        gathered = {source for source, kind in self.outputs.items() if kind != b"E"}
        tick = FIRST_TICK_SECONDS
        next_tick = time.monotonic() + tick
        while not self.ending:
            now = time.monotonic()
            # A report must come after the frames of all the steps that have ended.
            is_due = now >= next_tick
            gathers = now < self.gathers_until and not is_due
            for descriptor in gathered:
                poller.modify(descriptor, 0 if gathers else select.POLLIN)
            until = min(next_tick, self.gathers_until) if gathers else next_tick
            for descriptor, events in poller.poll(None if self.is_idle else max(0.0, until - now) * 1000):
                if not self.handle(descriptor, events):
                    poller.unregister(descriptor)
                    gathered.discard(descriptor)
            if is_due and not self.ending:
                self.measure(tick)
                now = time.monotonic()
                tick = min(TICK_SECONDS, now - self.started)
                next_tick = now + tick

    def handle(self, descriptor: int, events: int) -> bool:
        """False when the descriptor has no more to give."""
        if descriptor == 0:
            self.obey()
        elif descriptor == self.warden.child_ended:
            os.read(descriptor, 4096)
            self.reap(os.WNOHANG)
        elif descriptor == self.listener:
            if not events & select.POLLIN:
                return False
            self.broker.answer_next(descriptor)
            self.was_served = True
        else:
            size = self.channel.forward(self.outputs[descriptor], descriptor)
            self.was_served |= size >= SMALL_READ
            if self.outputs[descriptor] == b"F":
                self.is_idle = self.requests is not None
                self.gather()
            if size >= LARGE_READ:
                # A job that writes much would wait at a full pipe.
                self.gathers_until, self.longest_gather = 0.0, BRIEF_GATHER_SECONDS
            return size > 0
        return True

    def gather(self) -> None:
        """Leaves the next frames and output in their pipes for a while. A server's answers are passed on at once."""
        if self.requests is None:
            now = time.monotonic()
            wanted = FIRST_GATHER_SECONDS + GATHER_SHARE * (now - self.started)
            self.gathers_until = now + min(self.longest_gather, wanted)

    def obey(self) -> None:
        kind, size = self.channel.next_header()
        if kind == b"I" and self.requests is not None:
            self.is_idle = False
            self.channel.copy_to(self.requests, size)
        else:
            self.ending = self.ending or {"stopped": True}

    def allows_new_task(self) -> bool:
        self.tasks_at_most += 1
        if self.tasks_at_most > self.limits["tasks"]:
            self.tasks_at_most = 1 + sum(process.threads for process in meter.descendants())
        if self.tasks_at_most > self.limits["tasks"]:
            self.ending = {"limit": "processes"}
        return not self.ending

    def measure(self, tick: float) -> None:
        processes = meter.descendants()
        if sum(process.threads for process in processes) > self.limits["tasks"]:
            self.ending = {"limit": "processes"}
        elif meter.uses_more_memory(processes, self.limits["memoryBytes"]):
            self.ending = {"limit": "memory"}
        elif self.is_over_disk(processes):
            self.ending = {"limit": "disk"}
        self.had_children |= len(processes) > 1
        self.loading.catch_up()
        seconds = self.reaped_seconds + sum(process.cpu_seconds for process in processes) - self.loading.seconds
        is_awake = self.was_served or any(process.is_awake for process in processes)
        self.was_served = False
        usage = {"cpuSeconds": seconds, "isAwake": is_awake, "isLoading": self.loading.under_way > 0}
        self.channel.send(b"U", {**usage, "tickSeconds": tick})

    def is_over_disk(self, processes: list[meter.Process]) -> bool:
        folder = self.warden.folder
        self.least_free = min(self.least_free, scratch.free_bytes(folder))
        pids = [process.pid for process in processes]
        if self.view:
            return self.view.is_over(pids, self.limits["scratchBytes"], self.limits["entries"])
        return scratch.is_over(folder, pids, self.limits["scratchBytes"], self.free_at_start)

    def reap(self, flags: int) -> bool:
        """Whether any child is left."""
        while True:
            try:
                pid, status, usage = os.wait4(-1, flags)
            except ChildProcessError:
                return False
            if pid == 0:
                return True
            self.reaped_seconds += usage.ru_utime + usage.ru_stime
            if pid == self.pid and not self.ending:
                code = os.waitstatus_to_exitcode(status)
                self.ending = {"exitCode": code} if code >= 0 else {"signal": -code}

    def kill_all(self) -> None:
        kill(-1 if os.getpid() == 1 else -self.pid)
        # A process can leave the group. Without a namespace, it has to be looked for.
        while os.getpid() != 1 and self.reap(os.WNOHANG):
            for process in meter.descendants():
                kill(process.pid)
            time.sleep(0.001)
        self.reap(0)

    def report(self) -> None:
        self.loading.catch_up()
        room = self.request["keepsWritten"]
        written = scratch.written_files(self.given, room["files"], room["bytes"]) if room else []
        for name in self.view.kept(self.request["keep"]) if self.view else [*self.request["keep"], *written]:
            if (file := scratch.open_plain_file(name)) is not None:
                self.channel.send(b"N", name)
                while self.channel.forward(b"B", file):
                    pass
                os.close(file)
        # A job that has filled the disk by passing its own limit must not be taken for a victim of it.
        if scratch.free_bytes(self.warden.folder) < self.limits["scratchBytes"] and self.is_over_disk([]):
            self.ending = {"limit": "disk"}
        facts = {
            "cpuSeconds": max(0.0, self.reaped_seconds - self.loading.seconds),
            "freeBytes": self.least_free,
            "hadChildren": self.had_children,
            "refused": sorted(self.broker.refused),
            "hasUsedPorts": self.broker.sockets.has_used_ports,
            "sentSignals": None if self.listener is None else sorted(self.broker.sent_signals),
        }
        # The last frames and the ending go out together, so that Assize wakes once.
        for descriptor, kind in self.outputs.items():
            os.set_blocking(descriptor, False)
            try:
                while self.channel.forward(kind, descriptor):
                    pass
            except BlockingIOError:
                pass
        self.channel.send(b"D", {**self.ending, **facts, **(self.view.facts() if self.view else {})})
        for descriptor in filter(None, [*self.outputs, self.listener, self.requests, self.loading.source]):
            os.close(descriptor)


def kill(target: int) -> None:
    try:
        os.kill(target, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass
