"""A PostgreSQL that lasts for one test run or benchmark."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def temporary_postgres(programs: Path):
    """Gives its address for SQLAlchemy. It listens only on a socket in a folder of its own."""
    with tempfile.TemporaryDirectory(prefix="chunkscope-postgres-") as folder:
        # PostgreSQL refuses to run as root.
        owner = {"user": "nobody", "cwd": folder} if os.geteuid() == 0 else {}
        if owner:
            shutil.chown(folder, "nobody")
        data = Path(folder, "data")
        options = ["--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs / "initdb", data, *options], check=True, stdout=subprocess.DEVNULL, **owner)
        settings = ["--listen_addresses=", f"--unix_socket_directories={folder}", "--port=5432", "--fsync=off"]
        with subprocess.Popen([programs / "postgres", "-D", data, *settings], **owner) as server:
            try:
                ask = [programs / "pg_isready", "--quiet", "--host", folder, "--port=5432", "--username=test"]
                while subprocess.run([*ask, "--dbname=postgres"], check=False).returncode != 0:
                    assert server.poll() is None, "PostgreSQL did not start"
                    time.sleep(0.05)
                yield f"postgresql+psycopg://test@/postgres?host={folder}&port=5432"
            finally:
                server.send_signal(signal.SIGINT)
