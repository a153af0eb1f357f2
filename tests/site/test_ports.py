"""A port is chosen some time before its server starts. Nothing else may be given it meanwhile."""

import socket
import subprocess
import sys

from benchmarks.processes import ROOT, free_port
from blackjack_site.embedded import lease

# Linux's. Other systems start higher.
FIRST_OUTGOING_PORT = 32768
LAST_UNSAFE_PORT = 10080


def test_a_browser_can_open_a_chosen_port_and_no_outgoing_connection_can_get_it():
    assert LAST_UNSAFE_PORT < free_port() < lease._free_port(None) < FIRST_OUTGOING_PORT


def test_no_other_test_process_gets_an_unused_port():
    ours = {free_port(), free_port()}
    script = "from benchmarks.processes import free_port; print(free_port())"
    theirs = int(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))
    assert len(ours | {theirs}) == 3


def test_the_embedded_server_keeps_its_last_port_unless_it_is_taken():
    last = free_port()
    assert lease._free_port(last) == last
    with socket.create_server(("127.0.0.1", last)):
        assert lease._free_port(last) != last
