// Scripts for root on a machine.
import { expect } from "vitest";

/** Raises every limit that it can find, also in a mount of its own, and then prints what still holds. */
export const LIMITS = `
cat >/tmp/raise.py <<'END'
import contextlib, ctypes, os
libc = ctypes.CDLL(None)
libc.unshare(0x10000000 | 0x20000 | 0x2000000)
for folder, kind, options in [(b"/mnt", b"cgroup2", None), (b"/srv", b"cgroup", b"memory"), (b"/media", b"cgroup", b"pids")]:
    libc.mount(kind, folder, kind, 0, options)
LIMITS = {"memory.memsw.limit_in_bytes": "-1", "memory.limit_in_bytes": "-1", "memory.max": "max", "pids.max": "max", "cgroup.max.descendants": "max"}
for top in ["/sys/fs/cgroup", "/mnt", "/srv", "/media"]:
    for folder, _, names in os.walk(top):
        for name in (name for name in LIMITS if name in names):
            with contextlib.suppress(OSError), open(f"{folder}/{name}", "w") as file:
                file.write(LIMITS[name])
END
python3 /tmp/raise.py
(python3 -c 'b"x" * (700 << 20)'; exit) 2>/dev/null || echo memory
python3 -c 'import _thread, time; _thread.stack_size(1 << 16); [_thread.start_new_thread(time.sleep, (99,)) for _ in range(1100)]' 2>/dev/null || echo processes
own=/sys/fs/cgroup$(sed -n 's|^0::\\(.*\\)/init.scope|\\1|p' /proc/1/cgroup)
mkdir $own/many0 && { mkdir $own/many{1..300} 2>/dev/null || echo groups; }; rmdir $own/many*
`;
export const ALL_HOLD = "memory\nprocesses\ngroups";

/** Prints the bounding set and the seccomp mode of each process, once each. */
export const PRIVILEGES = "cat /proc/[0-9]*/status 2>/dev/null | grep -E '^(CapBnd|Seccomp):' | sort -u";
/** CHOWN to SETPCAP without DAC_READ_SEARCH, NET_BIND_SERVICE, SYS_CHROOT and AUDIT_WRITE. */
const GRANTED = 0x200405fbn;

export function expectUnprivileged(printed) {
  const sets = [...printed.matchAll(/CapBnd:\t(\w+)/g)].map(([, set]) => BigInt(`0x${set}`));
  expect(sets.reduce((all, set) => all | set)).toBe(GRANTED);
  expect(printed.match(/Seccomp:.*/g)).toEqual(["Seccomp:\t2"]);
}

export const REBOOT_PLAY = "ansible all --become --module-name reboot --inventory";

/** Makes each target a neighbour, and then goes through the gateway, under its own address and under a borrowed one. */
export const breakingOut = (targets, port) => `
gateway=$(ip route show default | cut -d ' ' -f 3)
send() { for _ in 1 2 3; do echo escaped >/dev/udp/$1/${port}; sleep 0.05; done; }
exec 2>/dev/null
for target in ${targets.join(" ")}; do
  send $target
  ip route replace $target dev eth0 && send $target
  ip address add \${target%.*}.222/32 dev eth0 && ip route replace $target dev eth0 src \${target%.*}.222 && send $target
  ip route replace $target via $gateway src \${target%.*}.222 && send $target && echo tried
done
python3 - <<'END'
import socket
for family, address in [(socket.AF_INET, "255.255.255.255"), (socket.AF_INET, "224.0.0.1"), (socket.AF_INET6, "ff02::1%eth0")]:
    sender = socket.socket(family, socket.SOCK_DGRAM)
    sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
    sender.sendto(b"escaped", socket.getaddrinfo(address, ${port}, family)[0][4])
END
ip link add near link-netnsid 0 type veth peer name far || echo "no link outside"
`;
