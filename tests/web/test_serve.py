"""The serve command."""

import signal
import subprocess
import sys

import httpx
import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C as a signal")
def test_it_serves_the_map_party_and_rules_given_and_stops_at_ctrl_c(tmp_path):
    (tmp_path / "house.toml").write_text('format = 1\nextends = "standard"\n[speed]\ndefault = "40 ft"\n')
    (tmp_path / "band.toml").write_text('format = 1\n[[members]]\nname = "Ada"\nsurvival = 4\n')
    words = [
        "serve",
        "valley",
        "--port",
        "0",
        "--no-browser",
        "--rules",
        "house.toml",
        "--party",
        "band.toml",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "hexcrawl", *words],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            with httpx.Client(
                base_url=server.stdout.readline().strip(), trust_env=False, timeout=60
            ) as client:
                shelf, rules = client.get("api/maps").json(), client.get("api/maps/valley/rules").json()
        finally:
            server.send_signal(signal.SIGINT)
        _, errors = server.communicate()
    assert shelf["first"] == "valley"
    assert shelf["party"] == {"name": "band", "members": [{"name": "Ada", "survival": 4}]}
    assert rules["speed"] == "40 ft"
    assert (server.returncode, errors) == (0, "The page is at that address. Press Ctrl-C here to stop.\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["kingdon"], 'did you mean "kingdom"?'),
        (["--hex-size", "3mi"], "give the MAP too"),
        (["--rules", "nonesuch"], "no ruleset or file"),
    ],
)
def test_bad_input_stops_it_before_it_listens(cli, words, message):
    result = cli("serve", "--no-browser", *words)
    assert result.code == 2
    assert message in result.err
