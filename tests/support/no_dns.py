"""Settings for a site whose DNS server, on loopback, never answers."""

import socket

import dns.resolver

from blackjack_site.settings import *  # noqa: F403

_silent = socket.socket(type=socket.SOCK_DGRAM)
_silent.bind(("127.0.0.1", 0))
dns.resolver.default_resolver = resolver = dns.resolver.Resolver(configure=False)
resolver.port, resolver.nameservers = _silent.getsockname()[1], ["127.0.0.1"]
# The driver waits this long for each lookup.
DATABASES["default"]["CLIENT"]["connectTimeoutMS"] = 200  # noqa: F405
