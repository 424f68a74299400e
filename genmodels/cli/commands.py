"""What each `genmodels` command does. arguments.py calls the function of its name."""

import contextlib
import itertools
import os
import secrets
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from .. import course
from ..course import classwork, files, finding, settings, unit
from ..course.progress import report
from ..course.update import update as updated
from ..exams import balance, choosing, paper
from ..exams.canvas import qti
from ..exams.editable import editable
from ..exams.moodle import moodle
from ..exams.printing import printed as papers_printed
from ..exams.quiz import pooled
from ..exercises.variants import Problem
from ..site import preview
from ..site.build import build
from ..slides.handout import handout as printed
from ..slides.server import serve

TITLE = "Generative classifiers"


def slides(args: Namespace) -> None:
    name = args.lecture
    if name is None:
        print(course.listing())
        try:
            name = input("Present which lecture? ").strip() if sys.stdin.isatty() else ""
        except EOFError:
            name = ""
        if not name:
            print("Present one with, for example: genmodels slides 4")
            return
    notebook = course.find(name)
    print(f"Presenting {notebook}")
    _mention_unused_settings(notebook)
    _open(args, notebook.parent, f"genmodels/slides/{notebook.name}")


def lab(args: Namespace) -> None:
    folder = args.folder or finding.own_folder()
    if not any([*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")]):
        course.copy(folder)
    copies = finding.copies_in(folder)
    print(f"Opening {folder.resolve()}")
    if not copies:
        print(f"No lecture is at the top of it. To add them: genmodels copy {folder}")
    contents = [path for path, name in copies.items() if name == course.CONTENTS]
    pages = [folder / course.CONTENTS, *contents, *files.notebooks_in(folder)]
    _open(args, folder, next((f"lab/tree/{page.name}" for page in pages if page.exists()), "lab"))


def copy(args: Namespace) -> None:
    written, changed = course.copy(args.folder, args.lectures)
    print(f"The course is in {args.folder.resolve()} ({len(written)} notebooks written).")
    for name in changed:
        print(f"Left alone, because it differs from the original: {name}")
    held = [finding.number(name) or 0 for name in unit.lectures_in(args.folder)]
    for sentence in unit.unmet_prerequisites(held if args.lectures else []):
        print(sentence)


def update(args: Namespace) -> None:
    lines = updated(args.folder or finding.own_folder())
    try:
        for line in lines:
            print(line, flush=True)
    except BrokenPipeError:
        list(lines)  # the work goes on, though nobody is reading
        raise


def progress(args: Namespace) -> None:
    place = args.folder or finding.own_folder()
    if args.layout and not args.csv:
        raise ValueError("--layout describes a class's hand-ins. Add --csv FILE for their table.")
    if not args.csv:
        for line in report(place):
            print(line)
        return
    if args.csv.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"The table is CSV text. Name it {args.csv.with_suffix('.csv')}.")
    _require_new(args.csv)
    students, notes = classwork.gathered(place, args.layout)
    _write(args.csv, classwork.table(students), f". Students: {len(students)}.")
    for line in [*notes, *classwork.summary(students)]:
        print(line)


def exam(args: Namespace) -> None:
    names = [name for suffix in (".pdf", ".md") for name in paper.file_names(args.versions, suffix)]
    _require_new(*(args.folder / name for name in names))
    ours = _settings()
    title = args.title or ours.name or TITLE
    groups, named, seed = _offered(args, choosing.FORMS if args.minutes else ())
    questions, notes = choosing.all_of(groups, named), []
    if args.minutes:
        questions = balance.balanced(groups, named, args.minutes, seed)
        notes = balance.shortfalls(questions, groups, named, args.minutes)
    notes += balance.repeats(questions, named)
    is_full = args.minutes and balance.is_full(questions, args.minutes)
    minutes = args.minutes if is_full else balance.minutes_for(questions)
    pools = _variants(questions, args.versions, seed)
    papers = [
        paper.paper([pool[i % len(pool)] for pool in pools], title, i + 1, minutes, seed, ours)
        for i in range(args.versions)
    ]
    contents = papers_printed(papers) | editable(papers)
    _require_new(*(args.folder / name for name in contents))
    for name, content in contents.items():
        _write(args.folder / name, content)
    total = f"{paper.in_marks(papers[0].marks)} in {minutes} minutes"
    print(f"{total}, at {balance.MINUTES_A_MARK} minutes for a mark.", *notes, sep="\n")


def quiz(args: Namespace) -> None:
    if not (writer := {".xml": moodle, ".zip": qti}.get(args.file.suffix.lower())):
        raise ValueError(f"{args.file.name} must end in .xml for Moodle, or .zip for Canvas.")
    _require_new(args.file)
    title = args.title or _settings().name or TITLE
    groups, named, seed = _offered(args, ["choice"])
    pools = pooled(_variants(choosing.all_of(groups, named), args.variants, seed))
    _write(args.file, writer(pools, title))


def handout(args: Namespace) -> None:
    notebook = course.find(args.lecture)
    wanted = Path(args.output or ".")
    if wanted.is_dir() or args.output.endswith(("/", os.sep)):
        wanted.mkdir(parents=True, exist_ok=True)
        wanted /= f"{notebook.stem}.pdf"
    if not wanted.parent.is_dir():
        raise ValueError(f"There is no folder {wanted.parent}. Create it, or choose another.")
    _mention_unused_settings(notebook)
    print(f"Running {notebook.name}...", flush=True)
    content, target = printed(notebook), wanted
    for n in itertools.count(2):
        if course.write_new(target, content):
            break
        print(f"Left alone, because it exists: {target}")
        target = wanted.with_stem(f"{wanted.stem}-{n}")
    print(f"Wrote {target}")


def site(args: Namespace) -> None:
    places = (Path(), course.WORKING_COPY, course.folder())
    folder = args.folder or next(place for place in places if files.notebooks_in(place))
    print(f"Building from {folder.resolve()}...", flush=True)
    print(f"{build(folder, args.target, print)}The site is in {args.target.resolve()}")
    if args.serve:
        with preview.server(args.target, args.port) as server:
            print(
                f"\n  http://127.0.0.1:{server.server_port}/\n\nPress Ctrl-C to stop.", flush=True
            )
            with contextlib.suppress(KeyboardInterrupt):
                server.serve_forever()


def _settings() -> settings.Settings:
    """Those of the working folder, or else of the usual copy. It says which it has read."""
    for folder in (Path(), course.WORKING_COPY):
        found = settings.read(folder)
        if (folder / settings.FILE).is_file():
            print(f"The course's settings are from {(folder / settings.FILE).resolve()}")
            return found
    print(
        f"For your course's name, run this in a folder with a {settings.FILE}. There is none here."
    )
    return found


def _mention_unused_settings(notebook: Path) -> None:
    if Path(settings.FILE).is_file() and not (notebook.parent / settings.FILE).is_file():
        print(
            f"{settings.FILE} is not used, because it is not beside {notebook}. "
            "To put the lectures here, run: genmodels copy ."
        )


def _offered(
    args: Namespace, forms: Collection[str]
) -> tuple[dict[int, list[Problem]], list[Problem], int]:
    names = args.problems.replace(",", " ").split()
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    return *choosing.offered(args.lectures, names, args.own, forms), seed


def _variants(questions: list[Problem], count: int, seed: int) -> list[list[Problem]]:
    print(f"With --seed {seed} --problems {','.join(one.name for one in questions)}", flush=True)
    return [choosing.variants(one.name, count, seed) for one in questions]


def _require_new(*targets: Path) -> None:
    for target in (target for target in targets if os.path.lexists(target)):
        raise ValueError(f"{target} exists, so nothing was written. Choose another name.")


def _write(target: Path, content: bytes, remark: str = "") -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    _require_new(target)
    files.replace(target, content)
    print(f"Wrote {target}{remark}")


def _open(args: Namespace, root: Path, page: str) -> None:
    with serve(root, args.port, lab=args.command == "lab") as server:
        print(f"\n  {server.address(page)}\n\nPress Ctrl-C to stop.", flush=True)
        if not args.no_browser:  # some browsers do not return until they are closed
            threading.Thread(
                target=_browse, args=(server.redirect_file(page),), daemon=True
            ).start()
        if server.wait():
            raise ValueError("The server stopped unexpectedly. Run the command again.")


def _browse(address: str) -> None:
    if not webbrowser.open(address):
        print("No browser could be opened. Paste the address above into one.", flush=True)
