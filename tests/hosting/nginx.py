"""A real nginx, set up with the blocks in docs/hosting.md. Only their addresses are changed."""

import re
import subprocess
from pathlib import Path

from tests.hosting.services import eventually, free_port, program

MANUAL = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
LOCATION, UPSTREAM = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
_ONE_SERVER, _SEVERAL = "http://127.0.0.1:8000", "http://fraytable"
_FRAME = """daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors.log info;
events {{ worker_connections 4096; }}
http {{
  access_log {folder}/access.log;
  client_body_temp_path {folder}/t1; proxy_temp_path {folder}/t2; fastcgi_temp_path {folder}/t3;
  uwsgi_temp_path {folder}/t4; scgi_temp_path {folder}/t5;
  {upstream}
  server {{ listen 127.0.0.1:{port}; root {folder}; add_header X-Answered-By $upstream_addr always; {location} }}
}}"""


class Nginx:
    """Its address is known before it starts, so that the servers can be given it."""

    def __init__(self, folder):
        self._program, self._folder, self._port = program("nginx", "usr/sbin"), Path(folder), free_port()
        self.site = f"http://127.0.0.1:{self._port}"
        self.url, self.process = f"{self.site}/fray", None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.process.terminate()
            self.process.wait()

    def pass_to(self, server):
        self._start("", LOCATION.replace(_ONE_SERVER, server.url))

    def share_among(self, servers):
        lines = "".join(f"server {server.url.removeprefix('http://')};" for server in servers)
        self._start(re.sub(r"(\s+server \S+;)+", lines, UPSTREAM), LOCATION.replace(_ONE_SERVER, _SEVERAL))

    def _start(self, upstream, location):
        folder, config = self._folder, self._folder / "nginx.conf"
        config.write_text(_FRAME.format(folder=folder, port=self._port, upstream=upstream, location=location))
        self.process = subprocess.Popen([self._program, "-e", folder / "errors.log", "-c", config])
        eventually((folder / "pid").exists)
