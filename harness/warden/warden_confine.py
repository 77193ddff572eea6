"""What a job's first process does to itself before any of the job's code runs."""

from __future__ import annotations

import os
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Callable

import warden_landlock as landlock
import warden_linux as linux
import warden_seatbelt as seatbelt
from warden_seccomp import Filter

DEVICES = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"]
# All of /proc would show the command lines of the user's other programs.
OWN_PART_OF_PROC = [
    f"/proc/{name}" for name in ("self", "cpuinfo", "loadavg", "meminfo", "stat", "sys/vm", "uptime", "version")
]
OPEN_FILES = 256
# The warden prepares each, which costs less there than in a forked process.
Step = Callable[[], object]


class Confinement:
    def __init__(self, setup: dict[str, Any], scratch: str) -> None:
        self.isolation: str = setup["isolation"]
        # Under bubblewrap, the mounts already are the rules.
        self.landlock = landlock.version() if self.isolation == "landlock" else 0
        if self.isolation == "landlock" and self.landlock == 0:
            raise OSError("this kernel has no Landlock, or it is turned off")
        self.guard_signals = os.getpid() != 1 and self.landlock < landlock.FIRST_WITH_SIGNALS
        self.has_own_network: bool = self.isolation == "bubblewrap" or setup["namespaces"]
        self.scratch = scratch
        self.own_folders = [scratch, *map(os.path.realpath, setup["writable"])]
        self.readable: list[str] = setup["readable"]
        if is_same("/etc/hosts", linux.HOSTS):
            self.readable.append("/etc/hosts")
        if self.landlock:
            # A /proc of the warden's own namespace shows nobody else.
            self.readable += ["/proc"] if setup["namespaces"] and os.readlink("/proc/self") == "1" else OWN_PART_OF_PROC
        self.writable = [*self.own_folders, *DEVICES]
        has_own_shared_memory = is_same("/dev/shm", scratch)
        if has_own_shared_memory:
            self.own_folders.append("/dev/shm")
        self.filter: Filter | None = None
        if self.isolation in ("bubblewrap", "landlock"):
            self.filter = Filter(
                guard_truncate=0 < self.landlock < landlock.FIRST_WITH_TRUNCATE,
                lend_shared_memory=not has_own_shared_memory,
            )
            self.install_filter = self.filter.prepare(self.guard_signals)
        self.last_plan: tuple[object, list[Step]] = None, []

    def plan(self, limits: dict[str, int], root: str | None) -> list[Step]:
        """The steps, in order. Most jobs have those of the one before."""
        if self.last_plan[0] != (limits, root):
            self.last_plan = (limits, root), list(self.steps(limits, root))
        return self.last_plan[1]

    def steps(self, limits: dict[str, int], root: str | None) -> Iterator[Step]:
        readable, writable = ([], ["/"]) if root else (self.readable, self.writable)
        if root:
            yield partial(os.chroot, root)
            yield partial(os.chdir, "/")
        yield partial(os.setpgid, 0, 0)
        yield from setting_limits(limits)
        if sys.platform == "linux":
            yield linux.prepare_prctl(linux.PR_SET_PDEATHSIG, signal.SIGKILL)
            yield linux.prepare_prctl(linux.PR_SET_DUMPABLE, 1)
        if self.isolation == "seatbelt":
            yield partial(seatbelt.restrict, readable, writable)
        if self.filter:
            yield from linux.dropping_privileges()
        if self.landlock:
            yield partial(landlock.restrict, self.landlock, readable, writable)

    def apply(self, plan: list[Step]) -> int | None:
        """Gives the descriptor on which the job's calls wait for the warden, if there is one."""
        for step in plan:
            step()
        return self.install_filter() if self.filter else None


def is_same(path: str, other: str) -> bool:
    return os.path.exists(path) and os.path.samefile(path, other)


def setting_limits(limits: dict[str, int]) -> Iterator[Step]:
    wanted = {
        # Unlike the address space, this leaves out what Java, Go and V8 merely reserve.
        resource.RLIMIT_DATA: limits["memoryBytes"],
        resource.RLIMIT_FSIZE: limits["fileBytes"],
        resource.RLIMIT_NOFILE: limits.get("openFiles", OPEN_FILES),
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: limits.get("cpuSeconds"),
        resource.RLIMIT_STACK: limits.get("stackBytes"),
    }
    for kind, value in wanted.items():
        if value is None:
            continue
        ceiling = resource.getrlimit(kind)[1]
        allowed = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        # Contest programs raise their own stack's limit. The meter counts what they use of it.
        limit = allowed, ceiling if kind == resource.RLIMIT_STACK else allowed
        yield partial(resource.setrlimit if sys.platform == "linux" else try_limit, kind, limit)


def try_limit(kind: int, limit: tuple[int, int]) -> None:
    # macOS refuses some; the meter still holds.
    with suppress(ValueError):
        resource.setrlimit(kind, limit)
