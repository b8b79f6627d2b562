"""A desktop's processes: started in its environment, and all ended with it."""

import os
import subprocess
import sys
import tempfile
import time

import psutil


class Process(subprocess.Popen):
    def __init__(self, command, **options):
        # A file, because a pipe that nobody reads would fill up and stall the process.
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        options = {"stdout": self._output, "stderr": self._output, **options}
        super().__init__([str(word) for word in command], **options)

    @property
    def output(self):
        """Standard output and error so far."""
        return os.pread(self._output.fileno(), 1 << 24, 0).decode(errors="replace")

    def ends(self, status=0, seconds=60):
        """Wait for the end, check that it was clean, and return the output."""
        assert self.wait(seconds) == status, f"status {self.returncode}: {self.output}"
        assert "Traceback" not in self.output, self.output
        return self.output

    def cpu_share(self, seconds):
        process = psutil.Process(self.pid)
        before = sum(process.cpu_times()[:2])
        time.sleep(seconds)
        return (sum(process.cpu_times()[:2]) - before) / seconds

    def stop(self):
        self.terminate()
        try:
            self.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()
            self.wait()
        self._output.close()


class Rig:
    def __init__(self, folder):
        self.folder = folder
        self.variables = {}
        """What a client needs in its environment."""
        self._processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self._processes:
            self._processes.pop().stop()

    def start(self, *command, env=None, **options):
        """Start a client. `env` adds to the environment."""
        env = {**os.environ, **self.variables, **(env or {})}
        self._processes.append(Process(command, env=env, **{"cwd": self.folder, **options}))
        return self._processes[-1]

    def win95maze(self, *words, **options):
        return self.start(sys.executable, "-m", "win95maze", *words, **options)

    def run(self, *command, check=True, text=True):
        """Run a client to its end, and return its standard output."""
        env = {**os.environ, **self.variables}
        command = [str(word) for word in command]
        result = subprocess.run(command, env=env, capture_output=True, text=text, timeout=60)
        assert not check or result.returncode == 0, result.stderr
        return result.stdout
