"""Gives machines what systemd needs and cannot take without privileges: a control group to manage, and a boot id.

    prepare.py [--needs-nsdelegate | --no-controllers]

It runs in a container of its own, which has SYS_ADMIN and sees the machines' processes. Each line of input is the pid
of a machine's first process and its container's id. The answer is an empty line, or a cause, a tab and a fix.
A machine may already be running a learner's code, so nothing of a machine's is ever run or imported here.
"""

import contextlib
import ctypes
import os
import re
import sys

# The limits are on the container's own group, which stays read-only. systemd gets this one below it.
SUBGROUP = "lab-machine"
# The kernel has 65,535 memory groups for all containers.
MAX_GROUPS = 200
CONTROLLERS = set() if "--no-controllers" in sys.argv else {"cpu", "memory", "pids"}
INOTIFY_RESERVE = 16
BOOT_ID = "/dev/.lab-boot-id"
TREE = "/mnt"

MS_RDONLY, MS_NOSUID_NODEV_NOEXEC, MS_REMOUNT, MS_BIND = 1, 14, 32, 4096
CLONE_NEWNS, CLONE_NEWCGROUP, CLONE_NEWNET = 0x20000, 0x2000000, 0x40000000
AT_FDCWD, AT_EMPTY_PATH, AT_RECURSIVE = -100, 0x1000, 0x8000
OPEN_TREE_CLONE, MOVE_MOUNT_F_EMPTY_PATH, MNT_DETACH = 1, 4, 2
libc = ctypes.CDLL(None, use_errno=True)

USE_CGROUP_V2 = (
    "Use a host with cgroup v2 and systemd, as Debian 11, Ubuntu 22.04, RHEL 9 and later ones are."
)


class Refusal(Exception):
    """A cause and its fix."""


def call(function: str, *args: str | int | None) -> int:
    result: int = getattr(libc, function)(
        *(each.encode() if isinstance(each, str) else each for each in args)
    )
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def read(path: str) -> str:
    with open(path, errors="replace") as file:
        return file.read()


def write(path: str, text: str) -> None:
    with open(path, "w") as file:
        file.write(text)


def require_inotify() -> None:
    """Without it systemd ends at once, and says nothing."""
    try:
        for _ in range(INOTIFY_RESERVE):
            call("inotify_init")
    except OSError:
        fix = "Run `sudo sysctl fs.inotify.max_user_instances=8192` there, and add that to /etc/sysctl.d."
        raise Refusal(
            "the host has run out of inotify instances, of which each machine takes a few", fix
        ) from None


def mount_groups(namespace: int) -> list[str]:
    """Mounts what the machine may see of cgroup2, and returns the host's options for it."""
    # A mount in the host's own namespace sets those options anew, so they are read in another one first.
    call("unshare", CLONE_NEWNS | CLONE_NEWCGROUP)
    call("mount", "cgroup2", TREE, "cgroup2", 0, None)
    options = read("/proc/self/mountinfo").split()[-1]
    call("umount", TREE)
    call("setns", namespace, CLONE_NEWCGROUP)
    call("mount", "cgroup2", TREE, "cgroup2", MS_NOSUID_NODEV_NOEXEC, options)
    return options.split(",")


def delegate(group: str) -> None:
    subgroup = f"{group}/{SUBGROUP}"
    os.makedirs(subgroup, exist_ok=True)
    write(f"{subgroup}/cgroup.max.descendants", str(MAX_GROUPS))
    # Only a group without processes can pass controllers on.
    for _ in range(100):
        for pid in (left := read(f"{group}/cgroup.procs").split()):
            with contextlib.suppress(ProcessLookupError):
                write(f"{subgroup}/cgroup.procs", pid)
        with contextlib.suppress(OSError):
            for controller in CONTROLLERS & {*read(f"{group}/cgroup.controllers").split()}:
                write(f"{group}/cgroup.subtree_control", f"+{controller}")
            if not left:
                break
    for path in (subgroup, f"{subgroup}/cgroup.max.descendants"):
        call("mount", path, path, None, MS_BIND, None)
    for path in (f"{subgroup}/cgroup.max.descendants", TREE):
        call("mount", None, path, None, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID_NODEV_NOEXEC, None)


def restore_ipv6_loopback() -> None:
    """Docker before 26 takes ::1 away, and services such as memcached do not start without it."""
    if os.path.exists("net/if_inet6") and not read("net/if_inet6"):
        call("setns", os.open("ns/net", os.O_RDONLY), CLONE_NEWNET)
        call("mount", None, "/proc/sys", None, MS_REMOUNT | MS_BIND | MS_NOSUID_NODEV_NOEXEC, None)
        write("/proc/sys/net/ipv6/conf/lo/disable_ipv6", "0")


def attach(tree: int, path: str) -> None:
    call("move_mount", tree, "", AT_FDCWD, path, MOVE_MOUNT_F_EMPTY_PATH)


def install(namespace: int) -> None:
    """The tree goes in whole, so that there is no moment at which more of it can be written."""
    groups = call("open_tree", AT_FDCWD, TREE, OPEN_TREE_CLONE | AT_RECURSIVE)
    boot_id = read("/proc/sys/kernel/random/uuid").encode()
    sys.meta_path.clear()
    call("setns", namespace, CLONE_NEWNS)
    # The kernel's own would not change at a reboot, by which Ansible and the journal tell one.
    with contextlib.suppress(FileNotFoundError):
        os.unlink(BOOT_ID)
    os.write(file := os.open(BOOT_ID, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644), boot_id)
    attach(call("open_tree", file, "", OPEN_TREE_CLONE | AT_EMPTY_PATH), "/proc/sys/kernel/random/boot_id")
    libc.umount2(b"/sys/fs/cgroup", MNT_DETACH)
    attach(groups, "/sys/fs/cgroup")


def prepare(pid: str, container: str) -> None:
    # From here on, paths cannot lead to another process that has got the same pid.
    os.chdir(f"/proc/{pid}")
    if f"/{SUBGROUP} " in read("mountinfo"):
        return
    if not re.search(rf"^0::.*{container}", read("cgroup"), re.MULTILINE):
        raise Refusal("the engine gives a container no group of its own in cgroup v2", USE_CGROUP_V2)
    cgroup, mounts = (os.open(f"ns/{name}", os.O_RDONLY) for name in ("cgroup", "mnt"))
    options = mount_groups(cgroup)
    # Where root may make a user namespace, it can mount its group for itself.
    if "--needs-nsdelegate" in sys.argv and ("nsdelegate" not in options or "memory" in read("cgroup")):
        raise Refusal(
            "without cgroup v2 and its option nsdelegate, a machine could raise its limits", USE_CGROUP_V2
        )
    require_inotify()
    restore_ipv6_loopback()
    delegate(TREE + read("cgroup").partition("0::")[2].strip().partition(f"/{SUBGROUP}")[0].rstrip("/"))
    install(mounts)


def answer(line: str) -> str:
    try:
        prepare(*line.split())
    except Refusal as refusal:
        return "\t".join(refusal.args)
    except OSError as error:
        if not os.path.exists(f"/proc/{line.split()[0]}/ns/mnt"):
            return "one of them ends as soon as it starts\t`lab machines reset` gives you new ones."
        return f"{error}\tTry again. Machines need Linux 5.2 or later, and a runtime such as runc or crun."
    return ""


def main() -> None:
    failed = False
    for line in filter(str.strip, sys.stdin):
        # In a child, since there is no way back from a machine's namespaces.
        if (child := os.fork()) == 0:
            reply = "the helper failed\tTry again."
            try:
                reply = answer(line)
            finally:
                os.write(1, f"{reply}\n".encode())
                os._exit(bool(reply))
        failed |= os.waitpid(child, 0)[1] != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
