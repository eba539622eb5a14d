"""`snakemake --logger wordspace` shows the forecast, one progress bar, any error with its log, and the results' place.

Snakemake finds a logger plugin by the name of its package. It still writes its whole log to .snakemake/log/.
"""

import logging
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

# The logs of these rules are written for the user: how a text was read, and which numbers have changed.
RULES_TO_SHOW = ("prepare", "publish")
LOG_LINES = 30


def log_text(paths: list[str]) -> str:
    """Return the last lines of each log that exists."""
    texts = (Path(path).read_text(encoding="utf-8", errors="replace") for path in paths if Path(path).is_file())
    return "\n".join(line for text in texts for line in text.splitlines()[-LOG_LINES:])


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.running = False
        self.bar: tqdm | None = None
        self.logs_to_show: dict[int, list[str]] = {}

    def emit(self, record: Any) -> None:
        event = getattr(record, "event", None)
        if self.common_settings.dryrun:
            self.show(self.format(record), sys.stdout)
        elif event == LogEvent.WORKFLOW_STARTED:
            self.running = True
        elif event == LogEvent.RUN_INFO:
            self.start_bar(record.stats["total"])
        elif event == LogEvent.PROGRESS:
            self.advance(record.done, record.total)
        elif event == LogEvent.JOB_INFO:
            if record.rule_name in RULES_TO_SHOW:
                self.logs_to_show[record.jobid] = record.log
            if self.bar is not None:
                self.bar.set_description_str(record.rule_name)
        elif event == LogEvent.JOB_FINISHED:
            self.show(log_text(self.logs_to_show.pop(record.job_id, [])))
        elif event == LogEvent.JOB_ERROR:
            self.show(f"Error in the step {record.rule_name}. {record.rule_msg or ''}".strip())
            for path in record.log:
                self.show(f"Its log, {path}, ends:\n{log_text([path])}")
        elif self.is_for_user(record):
            self.show(self.format(record))

    def is_for_user(self, record: Any) -> bool:
        if record.levelno >= logging.WARNING:
            # A failed command is reported twice. The job's error has its log, and this one only its command line.
            return "CalledProcessError" not in record.msg
        if not self.running:  # Options such as --report and --lint start no run, and have their own output.
            return not record.msg.startswith("Assuming unrestricted")
        return hasattr(record, "for_user") or record.msg.startswith("Nothing to be done")

    def show(self, text: str, stream: Any = None) -> None:
        if text:
            with suppress(BrokenPipeError):  # A reader such as `head` may leave early.
                tqdm.write(text, file=stream or sys.stderr)

    def start_bar(self, total: int) -> None:
        if sys.stderr.isatty():
            # Jobs differ too much in length for an estimate from their rate. The forecast has the time.
            layout = "{percentage:3.0f}%|{bar}| {n} of {total} jobs {desc:<14}"
            self.bar = tqdm(total=total, bar_format=layout, mininterval=0, miniters=1, dynamic_ncols=True, leave=False)

    def advance(self, done: int, total: int) -> None:
        if self.bar is not None:
            self.bar.update(done - self.bar.n)
        elif 10 * done // total > 10 * (done - 1) // total:
            self.show(f"{done} of {total} jobs done")

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
        super().close()
