"""Times imports at the limits, and how long they keep other requests waiting: python -m e2e.bench.files"""

import base64
import io
import json
import os
import re
import tempfile
import threading
import time

import requests
from PIL import Image

from e2e.support.harness import Server
from tests.webapp.files.kit import uvtt, workbook


def largest_map():
    """200 by 200 squares of small rooms, under noise that will not compress."""
    walls = [[(n, m), (n, m + 4)] for n in range(0, 200, 5) for m in range(0, 200, 5)]
    walls += [[(y, x) for x, y in wall] for wall in walls]
    file = io.BytesIO()
    Image.frombytes("RGB", (6000, 6000), os.urandom(3 * 6000**2)).save(file, "PNG", compress_level=0)
    return json.dumps(uvtt(walls, size=(200, 200)) | {"image": base64.b64encode(file.getvalue()).decode()}).encode()


def longest_roster():
    head = ["Name", "MOV", "INI", "ATT", "STR", "DEF", "RES", "COU", "DIS"]
    return workbook(Army=[head, *([f"Figure {n}", 10, 3, 3, 4, 3, 5, 3, 3] for n in range(2000))])


def longest_wait(server, work):
    waits, thread = [], threading.Thread(target=work)
    thread.start()
    while thread.is_alive():
        waits.append(requests.get(f"{server.url}/healthz").elapsed.total_seconds())
        time.sleep(0.02)
    return max(waits)


def measure(server, label, data, ruleset):
    browser, found = requests.Session(), {}
    token = re.search(r'name="csrf_token" value="([^"]+)"', browser.get(server.url).text)[1]
    browser.headers.update({"X-CSRFToken": token, "HX-Request": "true"})
    began = time.perf_counter()
    wait = longest_wait(
        server, lambda: found.update(reply=browser.post(f"{server.url}/library/{ruleset}/import", data))
    )
    read = time.perf_counter() - began
    assert found["reply"].ok, found["reply"].text
    editor = browser.post(server.url + found["reply"].text, {"add": ""}).url
    edit = browser.post(f"{editor}/edits", json={"do": "type", "layout": 0, "at": "name", "text": "Renamed"})
    edit.raise_for_status()
    print(
        f"{label}, {len(data) / 2**20:.1f} MB: read in {read:.1f} s, others waited at most {1000 * wait:.0f} ms, "
        f"an edit takes {1000 * edit.elapsed.total_seconds():.0f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        try:
            measure(server, "Map", largest_map(), "tactics")
            measure(server, "Roster", longest_roster(), "confrontation")
        finally:
            server.kill()
