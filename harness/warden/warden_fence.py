"""Inside bubblewrap, bounds a warden whose interpreter is not trusted, and then becomes it. Its jobs get the full filter."""

from __future__ import annotations

import os
import resource
import sys

sys.path.insert(0, os.path.dirname(__file__))
from warden_seccomp import ABSENT, ALLOW, MISSING, NEW_NAMESPACES, REFUSE, Filter, by_argument

# What namespaces leave open: the user's keys, and the kernel's own workings.
NEVER_NEEDED = (
    "add_key request_key keyctl syslog bpf perf_event_open userfaultfd fanotify_init open_by_handle_at unshare setns"
)
# It reaches the host of a virtual machine from any network namespace.
AF_VSOCK = 40


def main(memory_bytes: str, *command: str) -> None:
    ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
    most = int(memory_bytes) if ceiling == resource.RLIM_INFINITY else min(int(memory_bytes), ceiling)
    resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    fence = Filter(guard_truncate=False, lend_shared_memory=False)
    rules = [
        fence.rule_for_all(NEVER_NEEDED.split(), REFUSE),
        fence.rule_for_all(list(MISSING), ABSENT),
        fence.rule("clone", by_argument(0, [0], ALLOW, REFUSE, NEW_NAMESPACES)),
        fence.rule("socket", by_argument(0, [AF_VSOCK], REFUSE, ALLOW)),
    ]
    fence.loader(b"".join(rules), 0)()
    os.execv(command[0], command)


main(*sys.argv[1:])
