"""The wall on Linux: Landlock for files, and a list of allowed system calls for all the rest.

Landlock alone leaves open whatever the kernel's version of it does not know: sockets, signals,
`chmod`, `truncate`. With seccomp the wall is the same on every kernel that has Landlock at all.
"""

import errno
import os
import sys
from collections.abc import Iterable
from pathlib import Path

_SYSTEM = (
    "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /etc/localtime "
    "/usr/share/zoneinfo /dev/urandom"
)
# These touch only the process itself, what it has open, or paths that Landlock judges. A name
# that this processor lacks is passed over.
_ALLOWED = (
    "read write readv writev pread64 pwrite64 lseek _llseek close dup dup2 dup3 pipe pipe2 "
    "sendfile fsync fdatasync ftruncate ftruncate64 flock getdents getdents64 "
    "stat lstat fstat newfstatat stat64 lstat64 fstat64 fstatat64 statx access faccessat "
    "faccessat2 readlink readlinkat getcwd chdir fchdir umask "
    "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 "
    "brk mmap mmap2 munmap mremap mprotect madvise mbind cacheflush "
    "futex futex_time64 set_robust_list rseq set_tid_address set_tls sched_yield "
    "sched_getaffinity getcpu exit exit_group restart_syscall "
    "rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack alarm setitimer "
    "poll ppoll select _newselect pselect6 epoll_create1 nanosleep clock_nanosleep "
    "clock_nanosleep_time64 clock_gettime clock_gettime64 clock_getres gettimeofday time times "
    "getpid gettid getppid getpgrp getuid geteuid getgid getegid getrusage getrlimit ugetrlimit "
    "getrandom uname sysinfo"
)
# Landlock cannot keep these to the scratch folder. They do nothing, so that `shutil.copy` works.
_IGNORED = "chmod fchmod fchmodat utime utimes utimensat listxattr llistxattr"
_CLONE_THREAD = 0x10000


def works() -> bool:
    """Whether this kernel has Landlock, and libseccomp is installed."""
    import landlock

    try:
        import pyseccomp  # noqa: F401

        return bool(landlock.landlock_abi_version() > 0)
    except (OSError, RuntimeError, ValueError):
        return False


def confine(readable: Iterable[str], scratch: str) -> None:
    """Confine this thread and any that it starts, for good."""
    import pyseccomp  # noqa: F401  It runs a program to find its library.
    from landlock import FSAccess, Ruleset

    rules = Ruleset()
    for path in map(Path, (*readable, *_SYSTEM.split())):
        if path.exists():
            rules.allow(path, rules=FSAccess.READ_FILE | FSAccess.READ_DIR * path.is_dir())
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    rules.allow(scratch)
    rules.apply()
    _filter_calls()


def _filter_calls() -> None:
    if sys.platform != "linux":
        raise NotImplementedError
    import fcntl
    import termios

    from pyseccomp import ALLOW, EQ, ERRNO, LE, MASKED_EQ, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.ENOSYS))  # On which the C library tries an older call.
    for name in _ALLOWED.split():
        calls.add_rule(ALLOW, name)
    for name in _IGNORED.split():
        calls.add_rule(ERRNO(0), name)
    # Before Linux 6.2, a file that may be read could be emptied by opening it with O_TRUNC.
    for name, flags in ("open", 1), ("openat", 2):
        calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in os.O_WRONLY, os.O_RDWR:
            calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    for name in "fcntl", "fcntl64":  # The next is F_SETOWN, which aims a signal at any process.
        calls.add_rule(ALLOW, name, Arg(1, LE, 7))
        calls.add_rule(ALLOW, name, Arg(1, EQ, fcntl.F_DUPFD_CLOEXEC))
    for request in termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO:
        calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    for name in "kill", "tgkill", "prlimit64", "getpgid":
        for ourselves in 0, os.getpid():
            calls.add_rule(ALLOW, name, Arg(0, EQ, ourselves))
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    calls.load()
