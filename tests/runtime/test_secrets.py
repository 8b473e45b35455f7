"""Secrets that a run knows appear in nothing that it says."""

import base64
import dataclasses
import json
import logging
import threading
import urllib.parse

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pulumi_like as pulumi
from pulumi_like import Output
from pulumi_like._protocol import pb
from pulumi_like._protocol.masking import MASK, Secrets
from tests.runtime.harness import Thing, execute

PASSWORD = "hunter2" + "-horse"
SETTINGS = {
    "config": {"proj:password": PASSWORD, "proj:db": json.dumps({"login": {"key": PASSWORD}})},
}


@dataclasses.dataclass
class Login:
    password: str


SOURCES = {
    "a secret setting": lambda: pulumi.Config().require_secret("password"),
    "part of a setting": lambda: pulumi.Config().require_secret_object("db")["login"]["key"],
    "Output.secret": lambda: Output.secret(PASSWORD),
    "a dataclass": lambda: Output.secret(Login(PASSWORD)),
    "derived": lambda: Output.secret(PASSWORD[::-1]).apply(lambda text: text[::-1]),
    "an output": lambda: Thing("a", PASSWORD, additional_secret_outputs=["value"]).value,
}


def chained(value):
    try:
        raise KeyError(value)
    except KeyError as error:
        raise RuntimeError("no good") from error


def raise_run_error(value):
    raise pulumi.RunError(f"bad login {value}")


LEAKS = {
    "an exception": lambda value: int(str(value)),
    "a cause": chained,
    "RunError": raise_run_error,
    "an exit": lambda value: exit(f"bad login {value}"),
    "a log": lambda value: pulumi.log.warn(f"logging in with {value!r}"),
    "a thread": lambda value: threading.Thread(target=int, args=[str(value)]).start(),
    "a key in an error's path": lambda value: Thing("b", {str(value): object()}),
}


@pytest.mark.parametrize("leak", LEAKS)
@pytest.mark.parametrize("source", SOURCES)
def test_a_secret_is_masked(source, leak):
    ran = execute(lambda: SOURCES[source]().apply(LEAKS[leak]), **SETTINGS)
    said = [log.message for log in ran.sent("Log")] + [each.message for each in ran.problems]
    assert MASK in said[-1] and not any("hunter2" in text for text in said)


def test_a_secret_setting_of_the_wrong_type_is_not_shown():
    ran = execute(lambda: pulumi.Config().require_secret_int("password"), **SETTINGS)
    assert "proj:password" in ran.error() and "hunter2" not in ran.error()


def test_a_secret_setting_is_masked_even_if_it_was_read_plainly():
    def program():
        pulumi.log.info(pulumi.Config().require("password"))

    ran = execute(program, secret_keys=frozenset({"proj:password"}), **SETTINGS)
    assert ran.logs(pb.INFO) == [MASK]


def masked(text, *values):
    secrets = Secrets()
    for value in values:
        secrets.add(value)
    return secrets.mask(text)


@pytest.mark.parametrize(
    "form",
    [
        str,
        lambda text: repr(text)[1:-1],
        lambda text: repr(text.encode())[2:-1],
        lambda text: json.dumps(text)[1:-1],
        urllib.parse.quote_plus,
        lambda text: base64.b64encode(text.encode()).decode().rstrip("="),
        lambda text: text[:20],
        lambda text: text.splitlines()[1],
    ],
)
def test_a_secret_is_masked_when_quoted_encoded_or_cut_short(form):
    secret = "pä\\ss/word with spaces and more\nand a second long line"
    assert masked(f"<{form(secret)}>", secret) == f"<{MASK}>"


def test_overlapping_secrets_leave_nothing_behind():
    assert masked("<abcdefghi>", "abcdef", "defghi") == f"<{MASK}>"


def test_a_short_secret_is_masked_only_as_a_word():
    assert masked("pin 42 in line 142", 42) == f"pin {MASK} in line 142"


@given(st.lists(st.text("ab\\'", min_size=4), min_size=1), st.text("ab ."), st.text("ab ."))
def test_no_secret_survives_masking(secrets, before, after):
    text = masked(before + "".join(secrets) + after, *secrets)
    assert not any(secret in text for secret in secrets)


@given(st.lists(st.text("ab", min_size=1, max_size=6), max_size=40), st.text("ab ", max_size=12))
def test_many_secrets_that_begin_alike_are_masked_as_one_by_one(endings, ending):
    start = "postgres://user:password"
    text = f"<{start}{ending}>"
    one_by_one = [masked(text, start + each) for each in endings]
    crowd = [f"unrelated {number}" for number in range(600)]
    together = masked(text, crowd, [start + each for each in endings])
    assert together == min(one_by_one, key=len, default=text)


def test_standard_logging_is_masked(caplog):
    def use(password):
        logging.getLogger("db").warning("logging in with %r", password)
        logging.getLogger("db").warning("attempt %d", 1)
        try:
            int(password)
        except ValueError:
            logging.getLogger("db").exception("failed")

    execute(lambda: Output.secret(PASSWORD).apply(use))
    assert caplog.messages == [f"logging in with '{MASK}'", "attempt 1", "failed"]
    assert caplog.records[1].args == (1,)
    assert "ValueError" in caplog.text and "hunter2" not in caplog.text


def test_the_repr_of_a_failure_is_masked():
    ran = execute(lambda: Output.secret(PASSWORD).apply(int))
    assert MASK in repr(ran.problems) and "hunter2" not in repr(ran.problems)
