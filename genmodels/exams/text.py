"""An author's text in another format. Its prose stays prose, and its $…$ stays mathematics."""

import re
from collections.abc import Callable

from ..exercises.notes import maths_parts

Writer = Callable[[str], str]


def rewritten(text: str, prose: Writer, inline: Writer, display: Writer) -> list[str]:
    """Its paragraphs, each on one line."""

    def piece(i: int, part: str) -> str:
        if i % 2 == 0:
            return prose(part.replace("\\$", "$"))
        return (display if part.startswith("$$") else inline)(part.strip("$ "))

    lines = (" ".join(words.split()) for words in text.split("\n\n"))
    return ["".join(piece(*pair) for pair in enumerate(maths_parts(s))) for s in lines if s]


def markdown(text: str) -> str:
    """As pandoc reads it."""

    def whole(tex: str) -> str:  # LibreOffice prints ¿ for an = with nothing before it
        return re.sub(r"^(\\displaystyle *)?(?==)", r"\g<0>\\text{ }", tex)

    paragraphs = rewritten(text, literal, lambda t: f"${whole(t)}$", lambda t: f"$${whole(t)}$$")
    starts_list = r"^\(?\w+(?=[.)]( |$))|^(?=[-+:=%])"
    return "\n\n".join(re.sub(starts_list, r"\g<0>\\", words) for words in paragraphs)


def literal(prose: str) -> str:
    return re.sub(r"""[\\`*_{}\[\]<>#$|~^@&"]|-(?=-)|!$""", r"\\\g<0>", prose)
