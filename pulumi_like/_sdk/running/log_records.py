"""Masking a run's secrets in what its code says through the standard `logging` module."""

from __future__ import annotations

import contextlib
import functools
import logging
from typing import Any

from pulumi_like._protocol.masking import Secrets
from pulumi_like._sdk.running.context import find_runtime

_USUAL_FIELDS = vars(logging.makeLogRecord({})).keys()


@functools.cache
def mask_log_records() -> None:
    """From now on, mask each record as it is made, so that every handler gets the masked one.

    A record that is made outside a run, or that holds no secret, is left as it is.
    """
    make_record = logging.Logger.makeRecord  # a record factory would come before `extra`

    def make_masked_record(*arguments: Any, **keywords: Any) -> logging.LogRecord:
        record = make_record(*arguments, **keywords)
        if (run := find_runtime()) and run.secrets:
            _mask(record, run.secrets)
        return record

    logging.Logger.makeRecord = make_masked_record  # type: ignore[method-assign]


def _mask(record: logging.LogRecord, secrets: Secrets) -> None:
    try:
        message = record.getMessage()
    except Exception:  # A handler would print the arguments that do not fit the format.
        message = ""
        with contextlib.suppress(Exception):
            message = f"{record.msg} {record.args}"
    if secrets.mask(message) != message:
        record.msg, record.args = secrets.mask(message), ()
    for name in vars(record).keys() - _USUAL_FIELDS:
        with contextlib.suppress(Exception):
            if (masked := secrets.mask(text := str(vars(record)[name]))) != text:
                vars(record)[name] = masked
    if record.exc_info:
        text = logging.Formatter().formatException(record.exc_info)
        if (masked := secrets.mask(text)) != text:
            record.exc_info, record.exc_text = None, masked
