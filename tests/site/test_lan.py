"""`play --lan`, in a network namespace that has no way out."""

import json
import subprocess
import sys

import pytest
from django.test import Client

from benchmarks.processes import ROOT, environment

HOME = "192.168.77.2"
# It runs inside the namespace, and prints what a friend's phone and the host's browser each get.
VISIT = f"""
import json, subprocess, sys, requests
subprocess.run("ip link set lo up; ip address add {HOME}/32 dev lo", shell=True, check=True)
command = [sys.executable, "manage.py", "play", "--lan", "--no-browser", "--workers=1"]
site = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
try:
    told = next(line for line in site.stdout if line.startswith("Friends"))
    found = {{"told": told.strip(), "code": "".join(next(site.stdout) for _ in range(5))}}
    for address in ("127.0.0.1", "{HOME}"):
        url, browser = f"http://{{address}}:8000", requests.Session()
        browser.trust_env = False
        browser.get(f"{{url}}/rooms/")
        fields = {{"name": "Ada", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}}
        found[address] = [
            "http://{HOME}:8000/room/" in browser.post(f"{{url}}/rooms/", fields).text,
            browser.get(f"{{url}}/admin/login/").status_code,
            browser.post(f"{{url}}/score", json={{"winner": "tie"}}).status_code,
        ]
    print(json.dumps(found))
finally:
    site.terminate()
    site.wait()
"""


def test_friends_can_play_and_only_this_machine_has_the_admin_and_reports(data_dir):
    alone = ["unshare", "--net"]
    if subprocess.run([*alone, "true"], capture_output=True).returncode:
        pytest.skip("A network namespace can't be made here.")
    run = subprocess.run(
        [*alone, sys.executable, "-c", VISIT],
        cwd=ROOT,
        env=environment(data_dir) | {"PYTHONUTF8": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert not run.returncode, run.stderr
    found = json.loads(run.stdout)
    assert found["told"] == f"Friends on this network can open http://{HOME}:8000/"
    assert "▀" in found["code"]
    assert (found["127.0.0.1"], found[HOME]) == ([True, 200, 201], [True, 403, 401])


def test_a_rooms_qr_code_is_a_picture(db):
    answer = Client().get("/room/abcdefgh/qr.svg")
    assert (answer["Content-Type"], b"<path" in answer.content) == ("image/svg+xml", True)
