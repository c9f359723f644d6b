"""A cap on the bytes that this process may take, on Linux and Windows."""

import ctypes
import struct
import sys
from pathlib import Path
from typing import Any


def cap_memory(allowed: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        cap = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + allowed
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    elif sys.platform == "win32":
        cap_job(ctypes.WinDLL("kernel32"), allowed)


def cap_job(kernel: Any, allowed: int) -> None:
    """Windows caps a process through the job that it belongs to."""
    process_memory, extended_limits = 0x100, 9
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
    limit = struct.pack("2qI2NIN2I6Q4N", 0, 0, process_memory, *[0] * 12, allowed, 0, 0, 0)
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    kernel.SetInformationJobObject(job, extended_limits, limit, len(limit))
    kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
