"""Kills a busy server 100 times, and checks what it acknowledged: python -m e2e.bench.crashes"""

import tempfile

from tests.hosting.crashes import survive

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(f"All {survive(folder, 100)} acknowledged commands are stored, each once.")
