"""The seccomp filter. It closes what neither Landlock nor namespaces do: the network, and reaching other processes."""

from __future__ import annotations

import ctypes
import errno
import os
import signal
import struct
from collections.abc import Iterable
from typing import Callable

from warden_linux import PR_SET_DUMPABLE, PR_SET_PDEATHSIG, prepare

ALLOW, ASK_WARDEN, ERRNO, KILL = 0x7FFF0000, 0x7FC00000, 0x00050000, 0x80000000
REFUSE, ABSENT, DO_NOTHING = ERRNO | errno.EPERM, ERRNO | errno.ENOSYS, ERRNO
LOAD, AND, IF_EQUAL, IF_ABOVE, RETURN = 0x20, 0x54, 0x15, 0x25, 0x06
NEW_LISTENER = 8
ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
# Later calls could do anything, so they do not exist.
LAST_KNOWN_CALL = 462
# Stands for the job's id, since the filter is built before the job. No process and no other rule has this number.
ANY_ID = 0x1D1D1D1D

# Each call's number on x86-64 and on ARM64.
Numbers = dict[str, tuple[int, int]]
NONE = -1
# fmt: off
REFUSED: Numbers = {
    "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271), "kcmp": (312, 272),
    "pidfd_getfd": (438, 438), "process_madvise": (440, 440), "process_mrelease": (448, 448),
    "migrate_pages": (256, 238), "move_pages": (279, 239), "ioprio_set": (251, 30),
    "unshare": (272, 97), "setns": (308, 268), "mount": (165, 40), "umount2": (166, 39), "pivot_root": (155, 41),
    "chroot": (161, 51), "open_by_handle_at": (304, 265),
    "add_key": (248, 217), "request_key": (249, 218), "keyctl": (250, 219), "syslog": (103, 116),
    "bpf": (321, 280), "perf_event_open": (298, 241), "userfaultfd": (323, 282), "fanotify_init": (300, 262),
    "inotify_add_watch": (254, 27),
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "semget": (64, 190), "semop": (65, 193),
    "semtimedop": (220, 192), "semctl": (66, 191), "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188),
    "msgctl": (71, 187), "mq_open": (240, 180), "mq_unlink": (241, 181),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16),
}
# Libraries fall back to calls that the filter can see into. A memfd would hold memory that no meter counts.
MISSING: Numbers = {
    "clone3": (435, 435), "openat2": (437, 437), "io_uring_setup": (425, 425), "pidfd_send_signal": (424, 424),
    "memfd_create": (319, 279), "memfd_secret": (447, 447),
}
SOCKETS: Numbers = {"socket": (41, 198), "connect": (42, 203), "bind": (49, 200)}
# Landlock does not guard a file's mode or times, so the warden changes them for the job.
FILE_DETAILS: Numbers = {
    "chmod": (90, NONE), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "utime": (132, NONE), "utimes": (235, NONE), "futimesat": (261, NONE), "utimensat": (280, 88),
}
# Where no warden answers calls, staying in one process group lets one signal end the whole job.
GROUPS: Numbers = {"setsid": (112, 157), "setpgid": (109, 154)}
# Ordinary code breaks if these fail.
IGNORED: Numbers = {
    "setpriority": (141, 140),
    "sched_setaffinity": (203, 122), "sched_setparam": (142, 118), "sched_setscheduler": (144, 119),
    "sched_setattr": (314, 274), "sync": (162, 81), "syncfs": (306, 267),
    "chown": (92, NONE), "fchown": (93, 55), "lchown": (94, NONE), "fchownat": (260, 54),
}
SIGNALS: Numbers = {
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240),
}
NAMES_OF_FILES: Numbers = {"link": (86, NONE), "linkat": (265, 37), "unlink": (87, NONE), "unlinkat": (263, 35)}
OTHERS: Numbers = {
    "clone": (56, 220), "fork": (57, NONE), "vfork": (58, NONE), "socketpair": (53, 199), "prlimit": (302, 261),
    "prctl": (157, 167), "fcntl": (72, 25), "ioctl": (16, 29), "open": (2, NONE), "openat": (257, 56),
    "seccomp": (317, 277), "truncate": (76, 45), "sendto": (44, 206), "setrlimit": (160, 164),
    "timer_create": (222, 107),
}
# fmt: on
NUMBERS = {**REFUSED, **MISSING, **SOCKETS, **FILE_DETAILS, **GROUPS, **IGNORED, **SIGNALS, **NAMES_OF_FILES, **OTHERS}
NEW_NAMESPACES = 0x7E020080
# A pair of either kind can send only to its other end. Rust starts programs with the second.
SOCK_STREAM, SOCK_SEQPACKET = 1, 5
# F_SETOWN, F_SETSIG and F_SETOWN_EX aim any signal at any process; F_SETLEASE stalls others who open a file.
REFUSED_FCNTLS = [8, 10, 15, 1024]
# RLIMIT_CPU and RLIMIT_RTTIME, which end in a SIGKILL.
DEADLY_LIMITS = [0, 15]
# Those by which an operator or the kernel ends a process.
ENDING_SIGNALS: list[int] = [signal.SIGHUP, signal.SIGINT, signal.SIGKILL, signal.SIGTERM]
# TIOCSTI, FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS and FS_IOC_FSSETXATTR.
REFUSED_IOCTLS = [0x5412, 0x8901, 0x8902, 0x40086602, 0x401C5820]


def instruction(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("=HBBI", code, if_true, if_false, value & 0xFFFFFFFF)


def by_argument(position: int, values: list[int], among: int | bytes, otherwise: int | bytes, mask: int = -1) -> bytes:
    """Each branch is an action, or a further test."""
    yes, no = (instruction(RETURN, each) if isinstance(each, int) else each for each in (among, otherwise))
    steps = [instruction(LOAD, 16 + 8 * position), instruction(AND, mask)]
    steps += [instruction(IF_EQUAL, value, len(values) - 1 - at + len(no) // 8) for at, value in enumerate(values)]
    return b"".join([*steps, no, yes])


def position_of_signal(name: str) -> int:
    return 2 if "tg" in name else 1


class Filter:
    def __init__(self, guard_truncate: bool, lend_shared_memory: bool) -> None:
        self.guard_truncate = guard_truncate
        self.lend_shared_memory = lend_shared_memory
        machine = os.uname().machine
        if machine not in ARCHITECTURES:
            raise OSError(f"there is no seccomp filter for {machine}")
        self.column, architecture = ARCHITECTURES[machine]
        self.start = b"".join(
            [
                instruction(LOAD, 4),
                instruction(IF_EQUAL, architecture, 1),
                instruction(RETURN, KILL),
                instruction(LOAD, 0),
                instruction(IF_ABOVE, LAST_KNOWN_CALL, 0, 1),
                instruction(RETURN, ABSENT),
            ]
        )
        self.names = {numbers[self.column]: name for name, numbers in NUMBERS.items()}
        self.rules = {asks: self.common_rules(asks) for asks in (True, False)}

    def common_rules(self, asks: bool) -> bytes:
        def ask_or(action: int) -> int:
            return ASK_WARDEN if asks else action

        refuse, note = ask_or(REFUSE), ask_or(ALLOW)
        lend = note if self.lend_shared_memory else ALLOW
        groups: list[tuple[Iterable[str], int]] = [
            ([*REFUSED, *SOCKETS], refuse),
            (MISSING, ABSENT),
            (IGNORED, DO_NOTHING),
            ([*FILE_DETAILS, *GROUPS], ask_or(DO_NOTHING)),
            (["fork", "vfork", "timer_create"], note),
            (["truncate"], refuse if self.guard_truncate else ALLOW),
            (NAMES_OF_FILES, lend),
        ]

        def opening(flags: int) -> bytes:
            # C libraries open shared memory with one of these two flags.
            plain = by_argument(flags, [0], ALLOW, lend, os.O_EXCL | os.O_NOFOLLOW)
            # Before its third version, Landlock lets a file that is opened for reading be truncated.
            mode = os.O_TRUNC | os.O_ACCMODE
            return by_argument(flags, [os.O_TRUNC, mode], REFUSE, plain, mode)

        checked = {
            # The lowest byte is the signal that the child's end sends.
            "clone": by_argument(0, [0, signal.SIGCHLD], note, REFUSE, NEW_NAMESPACES | 0xFF),
            "socketpair": by_argument(1, [SOCK_STREAM, SOCK_SEQPACKET], ALLOW, refuse, 0xF),
            "sendto": by_argument(5, [0], ALLOW, note),
            "prlimit": by_argument(0, [0], by_argument(1, DEADLY_LIMITS, note, ALLOW), REFUSE),
            "setrlimit": by_argument(0, DEADLY_LIMITS, note, ALLOW),
            "prctl": by_argument(0, [PR_SET_PDEATHSIG, PR_SET_DUMPABLE], REFUSE, ALLOW),
            "fcntl": by_argument(1, REFUSED_FCNTLS, REFUSE, ALLOW),
            "ioctl": by_argument(1, REFUSED_IOCTLS, REFUSE, ALLOW),
            "open": opening(1),
            "openat": opening(2),
        }
        return b"".join(
            [self.rule(name, body) for name, body in checked.items()]
            + [self.rule_for_all(list(names), action) for names, action in groups]
        )

    def rule(self, name: str, body: bytes) -> bytes:
        number = NUMBERS[name][self.column]
        return b"" if number == NONE else instruction(IF_EQUAL, number, 0, len(body) // 8) + body

    def rule_for_all(self, names: list[str], action: int) -> bytes:
        numbers = [number for name in names if (number := NUMBERS[name][self.column]) != NONE]
        tests = [
            instruction(IF_EQUAL, number, len(numbers) - 1 - at, int(at == len(numbers) - 1))
            for at, number in enumerate(numbers)
        ]
        return b"".join([*tests, instruction(RETURN, action)]) if numbers else b""

    def prepare(self, guard_signals: bool) -> Callable[[], int | None]:
        """What installs the filter. It gives the descriptor on which calls wait for the warden, if the system offers one."""
        own = [0, ANY_ID, -ANY_ID]
        asking = b""
        for name in SIGNALS:
            ending = by_argument(position_of_signal(name), ENDING_SIGNALS, ASK_WARDEN, ALLOW)
            asking += self.rule(name, by_argument(0, own, ending, ASK_WARDEN))
        guarded = SIGNALS if guard_signals else ()
        refusing = b"".join(self.rule(name, by_argument(0, own, ALLOW, REFUSE)) for name in guarded)
        with_warden = self.loader(asking + self.rules[True], NEW_LISTENER)
        alone = self.loader(refusing + self.rules[False], 0)

        def install() -> int | None:
            try:
                return with_warden()
            except OSError:
                alone()
                return None

        return install

    def loader(self, rules: bytes, flags: int) -> Callable[[], int]:
        """What loads these rules, with the id of the process that does so in the place of ANY_ID."""
        program = bytearray(self.start + rules + instruction(RETURN, ALLOW))
        values = memoryview(program).cast("i")[1::2]
        places = [(at, value // ANY_ID) for at, value in enumerate(values) if abs(value) == ANY_ID]
        header = struct.pack("HP", len(values), ctypes.addressof(ctypes.c_char.from_buffer(program)))
        send = prepare("syscall", NUMBERS["seccomp"][self.column], 1, flags, header)

        def load() -> int:
            own = os.getpid()
            for at, sign in places:
                values[at] = sign * own
            return send()

        return load
