"""The system calls that Python lacks."""

from __future__ import annotations

import _socket
import contextlib
import ctypes
import fcntl
import os
import signal
import struct
import sys
from typing import Callable

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38

CLONE_NEWNS = 0x00020000
CLONE_NEWIPC = 0x08000000
CLONE_NEWUSER = 0x10000000
CLONE_NEWPID = 0x20000000
CLONE_NEWNET = 0x40000000
MS_RDONLY = 1
MS_NOSUID_NODEV = 2 | 4
MS_NOEXEC = 8
MS_REMOUNT = 32
MS_BIND = 4096
MNT_DETACH = 2
CAPABILITIES_VERSION_3 = 0x20080522
SET_INTERFACE_FLAGS, INTERFACE_UP = 0x8914, 1
# Stands in for the machine's /etc/hosts.
HOSTS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "hosts")

libc = ctypes.CDLL(None, use_errno=True)


def call(name: str, *args: int | bytes | None) -> int:
    return prepare(name, *args)()


def prepare(name: str, *args: int | bytes | None) -> Callable[[], int]:
    """A call for later. A forked process pays for each page that it writes to, so it should only have to make it."""
    function = getattr(libc, name)
    converted = tuple(ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args)

    def make() -> int:
        result: int = function(*converted)
        if result < 0:
            raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
        return result

    return make


def prctl(option: int, value: int) -> None:
    prepare_prctl(option, value)()


def prepare_prctl(option: int, value: int) -> Callable[[], int]:
    return prepare("prctl", option, value, 0, 0, 0)


def mount(source: str, target: str, kind: str | None, flags: int, options: str | None = None) -> None:
    texts = [None if text is None else os.fsencode(text) for text in (source, target, kind, options)]
    call("mount", *texts[:3], flags, texts[3])


def dropping_privileges() -> list[Callable[[], int]]:
    """The calls that leave root an ordinary owner of files, for good."""
    no_rights = prepare("capset", struct.pack("=Ii", CAPABILITIES_VERSION_3, 0), bytes(24))
    return [prepare_prctl(PR_SET_NO_NEW_PRIVS, 1), no_rights]


def set_stack_of_threads(size: int) -> None:
    """Otherwise each thread gets as much as the first may have, and all of it counts as memory."""
    attributes = ctypes.create_string_buffer(256)
    libc.pthread_attr_init(attributes)
    libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(size))
    libc.pthread_setattr_default_np(attributes)


def in_new_namespaces(scratch: str, scratch_bytes: int, action: Callable[[], None]) -> None:
    """Runs `action` as the first process of its namespace, whose end ends all the others."""
    user, group = os.getuid(), os.getgid()
    call("unshare", CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC)
    for name, text in ("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1"):
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)
    child = os.fork()
    if child != 0:
        os.waitpid(child, 0)
        return
    try:
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        try:
            call("unshare", CLONE_NEWNS)
            mount("tmpfs", scratch, "tmpfs", MS_NOSUID_NODEV, f"size={scratch_bytes},mode=700")
            # Python's multiprocessing keeps its locks there.
            if not scratch.startswith("/dev/shm"):
                mount(scratch, "/dev/shm", None, MS_BIND)
            if os.path.exists("/etc/hosts"):
                mount(HOSTS, "/etc/hosts", None, MS_BIND)
            mount("proc", "/proc", "proc", MS_NOSUID_NODEV | MS_NOEXEC)
        except OSError:
            pass  # The folder's size is metered as well.
        with contextlib.suppress(OSError), contextlib.closing(_socket.socket()) as any_socket:
            fcntl.ioctl(any_socket.fileno(), SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", INTERFACE_UP))
        action()
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)
