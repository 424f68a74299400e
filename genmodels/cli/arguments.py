"""The `genmodels` command's arguments and errors. commands.py does the work."""

import argparse
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import __version__


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a redirected stream may not be Unicode
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    args = parser.parse_args(argv)
    if args.command is None:
        parser.print_help()
        return 0
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        from . import commands  # late: Jupyter takes seconds to import, and -h needs none of it

        getattr(commands, args.command)(args)
        sys.stdout.flush()
    except BrokenPipeError:  # `head` has read all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print("\nStopped.")
        return 0 if args.command in ("slides", "lab") else 130
    except ValueError as error:
        print(f"genmodels: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(
            f"genmodels: {error.filename}: {error.strerror}. Choose another place.", file=sys.stderr
        )
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="genmodels",
        description="An interactive course on generative classifiers.",
        epilog="To study: genmodels lab. To teach lecture 4: genmodels slides 4. "
        "Only update replaces a file that you have changed, and it keeps a backup.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    lecture = "a lecture's number, or any notebook's path"

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        return commands.add_parser(name, help=summary, description=description)

    slides = command("slides", "present a lecture as live slides")
    slides.add_argument(
        "lecture", nargs="?", metavar="LECTURE", help=f"{lecture}; omit it for a list"
    )
    lab = command("lab", "open JupyterLab on the course")
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="your copy, made if need be (default: genmodels-course, or here if this is one)",
    )
    for serving in (slides, lab):
        serving.add_argument("--port", type=int, help="port on 127.0.0.1 (default: any free one)")
        serving.add_argument("--no-browser", action="store_true", help="only print the address")
    copy = command("copy", "write an editable copy of the lectures")
    copy.add_argument("folder", type=Path, metavar="DIR", help="where to write it")
    copy.add_argument(
        "--lectures", type=_numbers, metavar="N,N", help="only these, in this order: 1,4-6"
    )
    command("update", "bring corrected lectures to a copy, keeping your work").add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help="the copy (default: as for lab)"
    )
    progress = command("progress", "list the solved exercises of a copy, or of a whole class")
    progress.add_argument(
        "folder", nargs="?", type=Path, metavar="PATH", help="a notebook, or the copy (as for lab)"
    )
    progress.add_argument(
        "--csv", type=Path, metavar="FILE", help="PATH holds hand-ins: write a row for each student"
    )
    progress.add_argument(
        "--layout",
        choices=["plain", "canvas"],
        help="if --csv asks who the students are: each folder or notebook in PATH is one (plain), "
        "or PATH is a download from Canvas",
    )
    exam = command(
        "exam", "write versions of an exam paper, each with its key, as PDF and Markdown"
    )
    exam.add_argument("folder", type=Path, metavar="DIR", help="where to write them")
    exam.add_argument(
        "--versions", type=_count, default=1, metavar="N", help="how many (default: 1)"
    )
    exam.add_argument(
        "--minutes",
        type=_count,
        metavar="N",
        help="choose a balanced paper of this length (default: set all the lectures' problems)",
    )
    quiz = command("quiz", "write pools of questions for Moodle or Canvas")
    quiz.add_argument("file", type=Path, metavar="FILE", help=".xml for Moodle, or .zip for Canvas")
    quiz.add_argument(
        "--variants", type=_count, default=20, metavar="N", help="in each pool (default: 20)"
    )
    for setting in (exam, quiz):
        setting.add_argument(
            "--lectures",
            type=_numbers,
            default=[],
            metavar="N,N",
            help="take questions from these: 1,4-6",
        )
        setting.add_argument(
            "--problems",
            default="",
            metavar="NAME,NAME",
            help="these problems, concept questions or derivations, by name",
        )
        setting.add_argument(
            "--from",
            dest="own",
            action="append",
            default=[],
            type=Path,
            metavar="FILE",
            help="your notebook or .py file of questions, which is run",
        )
        setting.add_argument(
            "--seed", type=_seed, metavar="N", help="to get the same again (default: a new one)"
        )
        setting.add_argument(
            "--title",
            help="the heading (default: the name in course.toml, here or in genmodels-course)",
        )
    pdf = command("handout", "write a lecture's slides as a PDF")
    pdf.add_argument("lecture", metavar="LECTURE", help=lecture)
    pdf.add_argument(
        "-o", "--output", help="the PDF's path, or a folder for it (default: the lecture's name)"
    )
    site = command("site", "write the lectures as a static web site")
    site.add_argument("target", type=Path, metavar="DIR", help="a new folder, or an earlier build")
    site.add_argument(
        "--from",
        dest="folder",
        type=Path,
        metavar="FOLDER",
        help="your lectures (default: those here, or in your copy, or else the whole course)",
    )
    site.add_argument("--serve", action="store_true", help="then serve it, to this machine alone")
    site.add_argument("--port", type=int, help="port on 127.0.0.1 (default: any free one)")
    return parser


def _numbers(text: str) -> list[int]:
    parts = [re.fullmatch(r" *(\d{1,3})(?:-(\d{1,3}))? *", part) for part in text.split(",")]
    ranges = [range(int(p[1]), int(p[2] or p[1]) + 1) if p else range(0) for p in parts]
    if not all(ranges):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 1,4,5,6 or 1,4-6")
    return [n for numbers in ranges for n in numbers]


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)
