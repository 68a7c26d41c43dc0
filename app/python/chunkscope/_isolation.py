"""Chunks documents in another process, so that a crash or a hang costs only one of them."""

import contextlib
import pickle
import select
import signal
import subprocess
import sys
from typing import IO, Any, cast

from ._chunking import Chunks, chunked
from ._errors import Error


def serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    answer: Chunks | Error | None = None
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        try:
            answer = chunked(*pickle.load(sys.stdin.buffer))
        except Error as error:
            answer = error
        except EOFError:
            return


class IsolatedReader:
    """The process starts with the first document, and anew after it was lost."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def _start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-c", f"import sys; sys.path = {sys.path!r}; import {__name__} as m; m.serve()"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        # A failure to start is no document's fault, and ends the run.
        pickle.load(cast(IO[bytes], process.stdout))
        return process

    def chunked(self, timeout: float, *arguments: Any) -> Chunks:
        """Takes what `chunked` takes. A crash and a hang raise an Error too."""
        if self._process is None or self._process.poll() is not None:
            self._process = self._start()
        requests, answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        try:
            pickle.dump(arguments, requests)
            requests.flush()
            waiting = select.poll()
            waiting.register(answers, select.POLLIN)
            if not waiting.poll(timeout * 1000):
                self.close()
                raise Error("limit", f"Reading is past the limit of {timeout:g} seconds.", "Raise `timeout`.")
            answer: Chunks | Error = pickle.load(answers)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = self.close()
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise Error("damaged", f"The reader crashed ({how}).", "Save the file again, or leave it out.") from None
        if isinstance(answer, Error):
            raise answer
        return answer

    def close(self) -> int:
        """Ends the process, and gives its exit status."""
        process, self._process = self._process, None
        if process is None:
            return 0
        with contextlib.suppress(BrokenPipeError), process:
            process.kill()
        return process.wait()
