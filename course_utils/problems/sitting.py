"""What a practice card does: it asks, marks, records and moves on. The website runs this too."""

import html
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from course_utils.checking.result import code_to_html
from course_utils.problems import record, schedule
from course_utils.problems.catalogue import draw, find_kind, kinds
from course_utils.problems.problem import Kind, Picture, Problem


def as_html(text: str) -> str:
    parts = []
    for place, part in enumerate(text.split("```")):
        if place % 2:
            parts.append(f"<pre>{html.escape(part.strip(chr(10)))}</pre>")
        else:
            parts += [f"<p>{code_to_html(p.strip())}</p>" for p in part.split("\n\n") if p.strip()]
    return "".join(parts)


def drawn(picture: Picture) -> tuple[float, float, str]:
    """Its width, its height and the inside of its <svg> element."""
    from course_utils.explore import layers
    from course_utils.explore.scene import panels

    figure, axes = panels(picture.panels, height=2.9)
    picture.draw(*axes)
    layers.prepare(figure)
    return figure.bbox.width, figure.bbox.height, layers.background(figure)


def as_svg(picture: Picture) -> str:
    width, height, inside = drawn(picture)
    return (
        f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{html.escape(picture.alt)}" '
        f'style="--units: {width}px">{inside}</svg>'
    )


@lru_cache(maxsize=100)
def picture_of(name: str, seed: int) -> str:
    picture = draw(name, seed).picture
    return as_svg(picture) if picture else ""


@dataclass
class Sitting:
    """Its fields are plain data. `asked` and `reply` are shown, and give away no answer."""

    lesson: int | None
    asked: dict[str, Any] = field(default_factory=dict)  # serial, title, question, picture, options
    reply: dict[str, Any] = field(default_factory=dict)  # feedback, standing, done, tone
    recent: list[str] = field(default_factory=list)  # kinds, ending with the one that is asked
    seed: int | None = None
    met_before: bool = False
    helped: bool = False
    recorded: bool = False
    upcoming: str = ""  # the next kind
    ahead: dict[str, int] = field(default_factory=dict)  # seeds, drawn while the learner thinks

    @property
    def problem(self) -> Problem | None:
        return None if self.seed is None else draw(self.recent[-1], self.seed)

    def seeds(self, name: str) -> Iterable[int]:
        """Those to try, in search of a problem that has not been met."""
        return (schedule.CHANCE.getrandbits(48) for _ in range(40))

    def picture(self, name: str, seed: int) -> str:
        return picture_of(name, seed)

    def begin(self) -> None:
        self.recent = [attempt.kind for attempt in record.attempts()[-2:]]
        self.advance()

    def receive(self, message: dict[str, Any]) -> None:
        """Jupyter hides an exception in a callback, so it is shown in the card."""
        try:
            if message["do"] == "prepare":
                self.prepare()
            elif message["serial"] != self.asked["serial"]:
                return  # a second click, meant for the problem before
            elif message["do"] == "next":
                self.advance()
            elif problem := self.problem:
                self.respond(problem, message["do"], message.get("answer", ""))
        except Exception as error:
            self.reply = self.reply | {"feedback": as_html(f"Something went wrong: {error}")}

    def offered(self, known: dict[str, schedule.Standing]) -> list[Kind]:
        if self.lesson is not None:
            return kinds(self.lesson)
        return schedule.taught(known)

    def prepare(self) -> None:
        """Choose the next skill, and draw its problem and picture."""
        attempts = record.attempts()
        known = schedule.standings(attempts)
        offered = self.offered(known)
        name = self.upcoming = schedule.choose(offered, known, self.recent).name if offered else ""
        if name and name not in self.ahead:
            seen = {attempt.problem for attempt in attempts}
            self.ahead[name] = schedule.fresh(name, self.seeds(name), seen)
            self.picture(name, self.ahead[name])

    def advance(self) -> None:
        if not self.upcoming:
            self.prepare()
        serial, name, self.upcoming = self.asked.get("serial", 0) + 1, self.upcoming, ""
        if not name:
            words = "Nothing to review yet. Earn a point in a lesson, and its problems appear here."
            self.asked = {"serial": serial, "title": "Practice", "question": as_html(words)}
            self.seed = None
            return
        self.seed = self.ahead.pop(name)
        kind, problem = find_kind(name), draw(name, self.seed)
        self.helped = self.recorded = False
        self.met_before = record.digest(problem) in {each.problem for each in record.attempts()}
        self.recent = [*self.recent[-1:], name]
        self.asked = {
            "serial": serial,
            "title": f"Lesson {kind.lesson:02} · {kind.title}",
            "question": as_html(problem.question),
            "picture": self.picture(name, self.seed),
            "options": {key: code_to_html(words) for key, words in problem.options.items()},
        }
        self.say("")

    def respond(self, problem: Problem, action: str, answer: str) -> None:
        if action == "hint":
            self.helped = True
            self.say(as_html(f"Hint. {problem.hint}"), self.reply["done"])
        elif action == "solution":
            self.note(problem, "wrong")
            self.say(as_html(f"Solution. {problem.solution}"), done=True)
        else:
            result = problem.mark(answer)
            if result.passed:
                self.note(problem, "helped" if self.helped else "right")
            elif result.attempted:
                self.note(problem, "wrong", result.mistake or "")
            self.say(as_html(f"{result.heading} {result.text}"), result.passed, result.attempted)

    def note(self, problem: Problem, outcome: str, mistake: str = "") -> None:
        if not self.recorded:
            self.recorded = True
            record.save(problem, outcome, mistake)

    def say(self, feedback: str, done: bool = False, marked: bool = False) -> None:
        known = schedule.standings(record.attempts())
        urgencies = [schedule.urgency(known[kind.name]) for kind in self.offered(known)]
        if waiting := sum(urgency <= 2 for urgency in urgencies):
            queue = f"Skills due or new: {waiting}."
        elif unfinished := urgencies.count(3):
            queue = f"Nothing is due. Skills that need a longer run: {unfinished}."
        else:
            queue = "Nothing is due, so this is extra practice."
        tone = ("right" if done else "wrong") if marked else ""
        standing = f"This skill: {known[self.recent[-1]]}. {queue}"
        if self.met_before:
            standing += " You have met this problem before, so it cannot add to your run."
        self.reply = {"feedback": feedback, "standing": standing, "done": done, "tone": tone}
