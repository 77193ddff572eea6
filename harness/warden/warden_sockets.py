"""Sockets that reach only the job itself: those in its folder, and its own loopback where it has one."""

from __future__ import annotations

import errno
import os
import signal
import struct
from _socket import AF_INET, AF_INET6, AF_UNIX, IPPROTO_TCP, IPPROTO_UDP, SOCK_DGRAM, SOCK_STREAM

import warden_landlock as landlock
import warden_linux as linux
import warden_meter as meter
from warden_call import Call, Refusal, closing, pinned
from warden_confine import Confinement

LONGEST_ADDRESS = 128
DNS_PORT = 53
CONNECT_SECONDS = 1


class Sockets:
    def __init__(self, confinement: Confinement, refused: set[str]) -> None:
        self.refused = refused
        self.confinement = confinement
        self.has_used_ports = False

    def create(self, asked: Call) -> int | None:
        family, kind, protocol = asked.small(0), asked.small(1) & 0xF, asked.small(2)
        if family == AF_UNIX and kind == SOCK_STREAM:
            return None
        if family not in (AF_UNIX, AF_INET, AF_INET6):
            # C libraries look for the machine's interfaces like this, and do without.
            raise OSError(errno.EPERM, "no such family here")
        if family == AF_UNIX or kind not in (SOCK_STREAM, SOCK_DGRAM) or protocol not in (0, IPPROTO_TCP, IPPROTO_UDP):
            raise Refusal("network")
        if self.confinement.has_own_network:
            return None
        if kind == SOCK_DGRAM:
            raise Refusal("network")
        # A stand-in, so that a program that makes no use of it goes on, as where the job has a network.
        self.refused.add("network")
        return asked.give(linux.call("socket", AF_UNIX, asked.small(1), 0), bool(asked.small(1) & os.O_CLOEXEC))

    def bind(self, asked: Call) -> int | None:
        address = address_of(asked, 1)
        if self.confinement.has_own_network:
            self.has_used_ports |= family_of(address) != AF_UNIX
            return None
        if not path_in(address):
            raise Refusal("network")
        folder = asked.as_seen("")
        with closing(asked.borrow(0, "network")) as socket:
            # Binding makes a file, so a helper does it that is confined as the job is.
            if (helper := os.fork()) == 0:
                status = errno.EPERM
                try:
                    os.chdir(folder)
                    for drop in linux.dropping_privileges():
                        drop()
                    landlock.restrict(self.confinement.landlock, [], self.confinement.own_folders)
                    status = linux.call("bind", socket, address, len(address))
                except OSError as error:
                    status = error.errno or status
                finally:
                    os._exit(status)
            if status := os.waitstatus_to_exitcode(os.waitpid(helper, 0)[1]):
                raise OSError(abs(status), "bind failed")
        return 0

    def connect(self, asked: Call) -> int:
        address = address_of(asked, 1)
        if path := path_in(address):
            with pinned(asked.as_seen(path), self.confinement.own_folders) as fixed:
                return connect(asked, address[:2] + fixed.encode() + b"\0")
        self.check_is_local(address)
        # With no port of its own, the job can only mean a service of the machine.
        if family_of(address) in (AF_INET, AF_INET6) and port_of(address) and not self.has_used_ports:
            raise Refusal("network", errno.ECONNREFUSED)
        return connect(asked, address)

    def send_to(self, asked: Call) -> None:
        """The job's network is what confines a datagram. This only says so when one would be lost."""
        address = address_of(asked, 4)
        if family_of(address) in (AF_INET, AF_INET6):
            self.check_is_local(address)
            if b":%04X " % port_of(address) not in meter.read("/proc/net/udp") + meter.read("/proc/net/udp6"):
                raise Refusal("network")

    def check_is_local(self, address: bytes) -> None:
        family = family_of(address)
        host = address[4:8] if family == AF_INET else address[8:24].removeprefix(bytes(10) + b"\xff\xff")
        is_loopback = host.lstrip(b"\0") in (b"", b"\1") or (len(host) == 4 and host[0] == 127)
        is_local = family not in (AF_INET, AF_INET6) or (is_loopback and port_of(address) != DNS_PORT)
        if not (self.confinement.has_own_network and is_local):
            raise Refusal("network")


def connect(asked: Call, address: bytes) -> int:
    with closing(asked.borrow(0, "network")) as socket:
        # A listener that accepts nothing must not hold up the warden.
        before = signal.signal(signal.SIGALRM, lambda *_: None)
        signal.alarm(CONNECT_SECONDS)
        try:
            return linux.call("connect", socket, address, len(address))
        finally:
            signal.alarm(0)
            signal.signal(signal.SIGALRM, before)


def address_of(asked: Call, position: int) -> bytes:
    return asked.read(position, max(0, min(asked.small(position + 1), LONGEST_ADDRESS)))


def family_of(address: bytes) -> int:
    return int(struct.unpack("=H", address[:2].ljust(2, b"\0"))[0])


def port_of(address: bytes) -> int:
    return int.from_bytes(address[2:4], "big")


def path_in(address: bytes) -> str:
    return os.fsdecode(address[2:].partition(b"\0")[0]) if family_of(address) == AF_UNIX else ""
