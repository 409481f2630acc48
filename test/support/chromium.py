#!/usr/bin/env python3
"""Starts Chromium so that it hears of no change to the network interfaces.

It drops its waiting requests at each such change, and other tests make one with every container that they start.
"""

import ctypes
import errno
import os
import socket
import sys

ALLOW, REFUSE_WITH, EQUALS = 0x7FFF0000, 0x00050000, 4


class Comparison(ctypes.Structure):
    _fields_ = (("argument", ctypes.c_uint), ("operator", ctypes.c_int), ("values", ctypes.c_uint64 * 2))


seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))
for_routes = (Comparison * 2)((0, EQUALS, (socket.AF_NETLINK,)), (2, EQUALS, (socket.NETLINK_ROUTE,)))
call = seccomp.seccomp_syscall_resolve_name(b"socket")
refusal = REFUSE_WITH | errno.EAFNOSUPPORT
if seccomp.seccomp_rule_add_array(rules, refusal, call, 2, for_routes) or seccomp.seccomp_load(rules):
    sys.exit("Could not filter Chromium's system calls.")
os.execv(os.environ["CHROMIUM"], [os.environ["CHROMIUM"], *sys.argv[1:]])
