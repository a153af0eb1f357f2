"""The limit on open files, which starts at 256 on macOS and often at 1024 on Linux."""

import sys


def allow(wanted: int) -> int:
    """Raises it towards `wanted`, for this process and its children. Gives what was reached."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = min(n for n in (wanted, hard) if n != resource.RLIM_INFINITY)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
