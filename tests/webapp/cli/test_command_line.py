import os
import re
import socket
import subprocess
import sys
import urllib.request

import pytest

COMMAND = [sys.executable, "-m", "webapp"]


def test_with_no_arguments_it_serves_as_the_environment_says_and_stops_cleanly(tmp_path):
    environment = {**os.environ, "FRAYTABLE_PORT": "0", "FRAYTABLE_DATA_DIR": str(tmp_path / "new folder")}
    with subprocess.Popen(
        COMMAND, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            with urllib.request.urlopen(f"{url}/healthz") as reply:
                assert reply.status == 200
        finally:
            server.terminate()
        assert (server.communicate()[1], server.returncode) == ("", 0)
    assert (tmp_path / "new folder" / "fraytable.sqlite3").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "Try another --port"),
        (["--database-url", "nonsense"], "Cannot use that database address"),
        (["--public-url", "two words"], "not a web address"),
    ],
)
def test_a_server_that_cannot_start_says_why(tmp_path, arguments, words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*COMMAND, "serve", "--data-dir", tmp_path, "--port", str(taken.getsockname()[1]), *arguments]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert result.returncode != 0
    assert words in result.stderr
    assert "Traceback" not in result.stderr
