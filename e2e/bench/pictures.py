"""Measures what large uploads do to the server, on Linux: python -m e2e.bench.pictures"""

import io
import json
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, Request, build_opener, urlopen

from PIL import Image

from e2e.support.harness import Server

SIZE = (9000, 12000)


def drawn(kind):
    bands = [Image.effect_mandelbrot((900, 1200), (-2, -1.5, 1, 1.5), depth) for depth in (20, 60, 200)]
    file = io.BytesIO()
    Image.merge("RGB", bands).resize(SIZE, Image.Resampling.BILINEAR).save(file, kind)
    return file.getvalue()


def peak_megabytes(server):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) // 1024


def measure(server, data):
    table = json.load(urlopen(f"{server.url}/api/v1/tables", b'{"ruleset": "anima"}'))
    gm = build_opener(HTTPCookieProcessor(CookieJar()))
    page = gm.open(f"{server.url}/join/{table['keys']['gm']}")
    headers = {"X-CSRFToken": re.search(r'data-csrf="([^"]+)"', page.read().decode())[1], "Content-Type": "image/png"}
    before, start, waits = peak_megabytes(server), time.perf_counter(), []
    with ThreadPoolExecutor() as pool:
        upload = pool.submit(lambda: gm.open(Request(f"{page.url}/pictures", data, headers)).read())
        while not upload.done():
            asked = time.perf_counter()
            urlopen(f"{server.url}/healthz").read()
            waits.append(time.perf_counter() - asked)
            time.sleep(0.02)
        upload.result()
    return {
        "upload (MB)": round(len(data) / 1e6, 1),
        "seconds": round(time.perf_counter() - start, 1),
        "longest wait for another request (ms)": round(1000 * max(waits)),
        "growth of the server's peak memory (MB)": peak_megabytes(server) - before,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        running = Server(folder)
        try:
            for name in ("JPEG", "PNG"):
                print(name, json.dumps(measure(running, drawn(name))))
        finally:
            running.kill()
