"""Output is written whole or not at all, and the command ends quietly."""

import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from support import run

from stepsolve import InputError
from stepsolve.files import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses links, pipes and signals")
FACTS = ["explain", "byx=0.8", "bxy=0.45"]
DATA = "x,y\n1,2\n2,3\n4,4\n"


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.txt").write_text(DATA)
    return tmp_path / "old.txt"


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_never_overwritten_under_another_name(old, link):
    link(alias := old.with_name("alias.txt"), old)
    with pytest.raises(InputError, match="one of the inputs"):
        write_whole(alias, "new", [old])
    assert old.read_text() == DATA


def test_nor_is_one_that_came_through_standard_input(old):
    with old.open() as file:
        assert "one of the inputs" in run("explain", "-", "-o", old, stdin=file).stderr
    assert old.read_text() == DATA


def test_a_link_and_permissions_survive(old):
    old.chmod(0o600)
    (alias := old.with_name("alias.txt")).symlink_to(old)
    write_whole(alias, "new")
    assert (alias.is_symlink(), old.read_text(), stat.S_IMODE(old.stat().st_mode)) == (True, "new", 0o600)


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_whole(pipe, "new")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"new", True)
    os.close(reader)


@pytest.mark.parametrize(("name", "says"), [("no/such.txt", "no folder"), (".", "directory"), ("a" * 300, "too long")])
def test_a_place_that_cannot_be_written_is_named(tmp_path, name, says):
    with pytest.raises(InputError, match=says):
        write_whole(tmp_path / name, "new")


def test_a_write_that_fails_half_way_leaves_the_old_file(old):
    import resource

    done = run(*FACTS, "-o", old, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)))
    assert (done.returncode, old.read_text(), list(old.parent.iterdir())) == (2, DATA, [old])
    assert "Cannot write" in done.stderr


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*FACTS, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.stderr, done.returncode != 0) == ("", True)


def test_ctrl_c_ends_quietly(tmp_path):
    os.mkfifo(pipe := tmp_path / "in.csv")
    with subprocess.Popen(
        [sys.executable, "-m", "stepsolve", "explain", pipe],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        with pipe.open("w"):  # opens once the command is waiting for its data
            process.send_signal(signal.SIGINT)
        assert (process.communicate()[1].strip(), process.returncode) == (b"", 130)
