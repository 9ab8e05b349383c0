"""An editor, made of the test client in LLVM's source."""

import faulthandler
import shutil
import sys
from pathlib import Path

import dap_server

# The client would wait for ever for an adapter that has gone wrong.
faulthandler.dump_traceback_later(300, exit=True)

PROGRAM = sys.argv[1]
SOURCE = str(Path(__file__).with_name("rows.c"))


def line_of(mark, source=SOURCE):
    lines = Path(source).read_text().splitlines()
    return 1 + [line.endswith(f"// {mark}") for line in lines].index(True)


def same(found, expected):
    assert found == expected, f"{found!r} is not {expected!r}"


class Editor(dap_server.DebugAdaptorServer):
    def __init__(self, request=None, **arguments):
        super().__init__(executable=shutil.which("lldb-dap"))
        self.request_initialize(sourceInitFile=False)
        self.first = request, arguments

    def __enter__(self):
        request, arguments = self.first
        try:
            if request:
                self.ask(request, **{"program": PROGRAM, **arguments})
                assert self.wait_for_event(["initialized"])
        except BaseException:
            self.terminate()
            raise
        return self

    def __exit__(self, failure, *details):
        try:
            if not failure and self.process.poll() is None:
                self.leave()
        finally:
            print(self.output)
            self.terminate()

    def leave(self, **arguments):
        self.ask("disconnect", **arguments)
        same(self.process.wait(), 0)

    def request(self, command, **arguments):
        request = dict(type="request", command=command, arguments=arguments)
        return self.send_recv(request)

    def ask(self, command, **arguments):
        response = self.request(command, **arguments)
        assert response["success"], response
        return response["body"]

    def refusal(self, command, **arguments):
        response = self.request(command, **arguments)
        assert not response["success"], response
        return response["message"]

    def break_at(self, *marks, **options):
        lines = [line_of(mark) for mark in marks]
        response = self.request_setBreakpoints(SOURCE, lines, [options] * len(lines))
        return response["body"]["breakpoints"]

    def thread_ids(self):
        threads = self.request_threads()["body"]["threads"]
        return {thread["name"]: thread["id"] for thread in threads}

    def stopped(self):
        """Waits for a stop, and returns its reason, thread and line."""
        event = self.wait_for_event(["stopped", "terminated"])
        same(event["event"], "stopped")
        self.stop = event["body"]
        self.thread = self.stop["threadId"]
        self.frame = self.get_stackFrame(threadId=self.thread)
        names = {id: name for name, id in self.thread_ids().items()}
        return self.stop["reason"], names[self.thread], self.frame["line"]

    def go(self):
        self.request_continue(threadId=1)

    def move(self, command, **arguments):
        self.ask(command, **{"threadId": self.thread, **arguments})
        return self.stopped()

    def exited(self):
        event = self.wait_for_event(["stopped", "exited"])
        same(event["event"], "exited")
        self.wait_for_terminated()
        return event["body"]["exitCode"]

    def evaluate(self, expression, context="watch", thread=None):
        response = self.request_evaluate(expression, 0, thread or self.thread, context)
        assert response["success"], response
        return response["body"]["result"]

    def console(self, command):
        return self.evaluate(command, "repl")
