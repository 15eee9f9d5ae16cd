"""Questions on two variables and their straight lines, from data, from facts, or from the lines themselves."""

from stepsolve.engine.working import Working
from stepsolve.topics.inference import Inference
from stepsolve.topics.line.finder import LineFinder
from stepsolve.topics.line.reports import LineReports


class LineTopic(LineFinder):
    def __init__(self, working: Working) -> None:
        super().__init__(working)
        self.reports = LineReports(self)
        self.reporters |= Inference(self).reporters() | self.reports.reporters()

    def usual(self) -> list[str]:
        return self.reports.usual()
