"""Shows a student their problems, and says how each answer is read. It knows no right answer.

The quiz's first cell carries this file, so that only a project needs the course to be installed.
"""

import base64
import hashlib
import html
import importlib
import json
import lzma
import math
import re
import sys
import unicodedata
from fractions import Fraction
from typing import Any

RECORD = "course_quiz"  # in an output's metadata: what was read, and from which cell
ID = "student_id"
NUMBER = "Give one number, such as `-0.25` or `7/12`, with a point for decimals."


class Stop(Exception):
    """Jupyter shows the message without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def tidy_id(typed: Any) -> str:
    """Without capitals, spaces or the zeros that a number loses."""
    text = "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split())
    digits = re.fullmatch(r"0*(\d+)(\.0+)?", text)
    return digits[1] if digits else text


def hidden_id(typed: Any, code: str) -> str:
    return hashlib.pbkdf2_hmac("sha256", tidy_id(typed).encode(), code.encode(), 2000)[:8].hex()


def cell_digest(source: str) -> str:
    return hashlib.sha256(ascii(source.split()).encode()).hexdigest()[:16]


def packed(data: dict[str, Any]) -> str:
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return base64.b64encode(lzma.compress(text.encode(), preset=2)).decode()


def unpacked(text: str) -> dict[str, Any]:
    return json.loads(lzma.decompress(base64.b64decode(text)))


def with_code(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def as_html(text: str) -> str:
    parts = []
    for place, part in enumerate(text.split("```")):
        if place % 2:
            code = html.escape(part.strip("\n"))
            style = "margin-top: 0.5em; margin-bottom: 0.8em"
            parts.append(f'<pre tabindex="0" style="{style}">{code}</pre>')
        else:
            lines = [with_code(each.strip()) for each in part.split("\n\n") if each.strip()]
            parts += ["<p>" + each.replace("\n", "<br>") + "</p>" for each in lines]
    return "".join(parts)


def listed(options: dict[str, str]) -> str:
    return "\n".join(f"{letter}. {words}" for letter, words in options.items())


def svg_address(svg: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def is_blank(answer: Any) -> bool:
    return answer is ... or answer is None or isinstance(answer, str) and not answer.strip()


def as_number(answer: Any) -> float:
    """Raises ValueError with what to tell the student, as `as_letter` and `as_hand_in` do."""
    try:
        if isinstance(answer, str):
            if len(answer.lower().partition("e")[2]) > 4:  # Fraction would write out 1e999999
                raise OverflowError
            answer = Fraction(answer.replace("−", "-").replace(" ", ""))
        while isinstance(answer, list | tuple) and len(answer) == 1:
            answer = answer[0]
        number = float(answer.item() if hasattr(answer, "item") else answer)
    except (ValueError, TypeError, ZeroDivisionError, OverflowError):
        raise ValueError(NUMBER) from None
    if not math.isfinite(number):
        raise ValueError(f"It is `{number}`. {NUMBER}")
    return number


def as_letter(answer: Any, letters: list[str]) -> str:
    if isinstance(answer, list | tuple | set) and len(answer) == 1:
        (answer,) = answer
    if isinstance(answer, str) and (letter := answer.strip(" .()").lower()) in letters:
        return letter
    raise ValueError(f'Give one letter from {letters[0]} to {letters[-1]}, in quotes: `"a"`.')


def as_hand_in(answer: Any, name: str, owner: str) -> list:
    match answer:
        case [str(project), str(whose), predictions, estimate] if (project, whose) == (name, owner):
            parts = [None if part is None else part.tolist() for part in (predictions, estimate)]
            return [project, whose, *parts]
    raise ValueError("Give what `hand_in(predictions, answer)` returns, for the table above.")


class Quiz:
    """`names` are the notebook's own, where `student_id` and the answers are found."""

    def __init__(self, data: dict[str, Any], names: dict[str, Any]) -> None:
        self.data, self.names = data, names
        self.owner = f"quiz {data['code']}"

    def __repr__(self) -> str:
        return f"The quiz is loaded. It has {len(self.data['questions'])} questions."

    def version(self) -> list[int]:
        typed = self.names.get(ID)
        if is_blank(typed):
            raise Stop(f'First put your id between the quotes of {ID} = "", and run all cells.')
        login = hidden_id(typed, self.data["code"])
        if login not in self.data["logins"]:
            raise Stop(
                f"The id {typed!r} is not on this quiz's class list. Check it, or try another of "
                "yours: your student number, login or email address. If you joined the class late, "
                "ask your instructor to add you, and download the quiz again."
            )
        if self.data["logins"][login] is None:
            raise Stop(
                f"More than one student has the id {typed!r}. Use another of yours: your student "
                "number, login or email address."
            )
        return self.data["versions"][self.data["logins"][login]]

    def problem(self, number: int) -> dict[str, Any]:
        if number not in range(1, len(self.data["questions"]) + 1):
            raise Stop(f"The questions are numbered from 1 to {len(self.data['questions'])}.")
        return self.data["questions"][number - 1][self.version()[number - 1]]

    def say(self, text: str, page: str = "", read: dict[str, Any] | None = None) -> None:
        """What was read is saved with the output, so that it is what gets marked."""
        from IPython import get_ipython
        from IPython.display import display

        metadata, shell = {}, get_ipython()
        if read and shell:
            cell = cell_digest(shell.history_manager.input_hist_raw[-1])
            metadata[RECORD] = read | {"cell": cell, "id": str(self.names[ID])}
        # MathJax would take two dollar signs in a problem for a formula.
        page = f'<div class="mathjax_ignore tex2jax_ignore">{page or as_html(text)}</div>'
        if shell:
            display({"text/plain": text, "text/html": page}, raw=True, metadata=metadata)
        else:
            sys.stdout.write(text + "\n")

    def start(self) -> None:
        self.version()
        typed = str(self.names[ID]).strip()
        text = f"You will see the problems for `{typed}`. Check that this is your own id."
        self.say(text, read={"name": ID, "value": typed})

    def show(self, number: int) -> None:
        problem = self.problem(number)
        page, words = as_html(problem["question"]), [problem["question"]]
        if "svg" in problem:
            address, alt = svg_address(problem["svg"]), html.escape(problem["alt"])
            page += f'<p><img src="{address}" alt="{alt}" style="max-width: 100%"></p>'
            words.append(f"[Picture: {problem['alt']}]")
        how = "Answer with a number, or Python that computes one."
        if problem["options"]:
            how = "Answer with one letter, in quotes."
            words.append(listed(problem["options"]))
            page += as_html(words[-1])
        self.say("\n\n".join([*words, how]), f"{page}<p><em>{how}</em></p>")

    def project(self, number: int) -> Any:
        problem = self.problem(number)
        try:
            setting = importlib.import_module(self.data["projects"])
        except ImportError:
            raise Stop(
                "A project needs the course, in the release that your instructor uses. Put this "
                "file in your lessons' folder, and open it from `course start`."
            ) from None
        return setting.opened(self.data["tables"][problem["table"]], problem["factor"], self.owner)

    def reading(self, number: int) -> tuple[Any, str]:
        """The answer as plain data, or None, and what to tell the student."""
        problem, answer = self.problem(number), self.names.get(f"answer_{number}")
        if is_blank(answer):
            return None, "No answer yet."
        try:
            if "table" in problem:
                name = self.data["tables"][problem["table"]]["name"]
                value = as_hand_in(answer, name, self.owner)
                rows = "no predictions" if value[2] is None else f"{len(value[2])} predictions"
                estimate = "no answer"
                if value[3] is not None:
                    estimate = "the answer {:.4g}, from {:.4g} to {:.4g}".format(*value[3])
                return value, f"Read as {rows} and {estimate}."
            if problem["options"]:
                letter = as_letter(answer, list(problem["options"]))
                return letter, f"Read as option {letter}: {problem['options'][letter]}"
            return as_number(answer), f"Read as {as_number(answer):.10g}"
        except ValueError as error:
            return None, f"This cannot be read. {error}"

    def read(self, number: int) -> None:
        value, text = self.reading(number)
        if value is None:
            self.say(text, f'<strong style="color: #d55e00">{with_code(text)}</strong>')
        else:
            self.say(text, read={"name": f"answer_{number}", "value": value})

    def review(self) -> None:
        readings = [self.reading(n) for n in range(1, len(self.data["questions"]) + 1)]
        lines = [f"{n}. {text}" for n, (_, text) in enumerate(readings, 1)]
        count = sum(value is not None for value, _ in readings)
        ending = f"Answers that can be read: {count} of {len(readings)}. Now save this file."
        self.say("\n".join(lines) + f"\n\n{ending}")


class OneVersion(Quiz):
    """For the grader, which knows whose notebook it is running."""

    def version(self) -> list[int]:
        return [0] * len(self.data["questions"])


def replayed(text: str, names: dict[str, Any]) -> Quiz:
    return OneVersion(unpacked(text), names)
