"""Draws each new student's problems, from seeds that only the key's secret gives."""

import hashlib
import json
import traceback
from collections import defaultdict
from pathlib import Path

import numpy as np

from course_tools.lessons import CourseError
from course_tools.quiz import projects
from course_tools.quiz.key import Asked, Key, Member, Stored, as_data
from course_tools.quiz.pictures import write_pictures
from course_utils.problems.catalogue import draw_from
from course_utils.problems.problem import Kind, Picture, Problem

# In a whole quiz. Every student downloads them all, and hands them all in again.
PANELS = 600  # of pictures, which also take most of the time
TABLES = 240

SAMPLE = 300  # problems drawn only to learn how common each answer is
TRIES = 8  # to find a problem that nobody has yet


def identity(problem: Stored) -> str:
    return json.dumps([problem["question"], problem["options"], problem.get("alt")])


class Dealer:
    def __init__(self, key: Key, kinds: dict[str, Kind]) -> None:
        self.key, self.kinds = key, kinds
        self.pictures: dict[Path, Picture] = {}
        self.seen: dict[str, set[str]] = defaultdict(set)  # by kind, which questions may share
        for asked in key.questions:
            if not asked.story:
                self.seen[asked.kind].update(map(identity, asked.problems))

    def seed(self, *purpose: object) -> int:
        """256 bits. One seed says nothing of the secret, or of another."""
        return int.from_bytes(hashlib.sha256(f"{self.key.secret} {purpose}".encode()).digest())

    def draw(self, name: str, *purpose: object) -> tuple[Stored, Picture | None]:
        if name not in self.kinds:
            raise CourseError(
                f"The kind {name} is gone, so nobody can be added. Use the release of the course, "
                "and the --own file, that made this quiz."
            )
        try:
            problem = draw_from(self.kinds[name], self.seed(*purpose))
        except Exception:
            raise CourseError(f"{name} failed.\n{traceback.format_exc(limit=-2)}") from None
        if not is_simple(problem):
            raise CourseError(
                f"{name} must give a problem whose answer is one number or one letter, as `number`, "
                "`choice`, `find_the_bug` and `find_the_flaw` do."
            )
        alt = {"alt": problem.picture.alt} if problem.picture else {}
        return as_data(problem) | alt, problem.picture

    def prepare(self) -> None:
        """For a new quiz: share out the pictures and tables, and sample each kind's answers."""
        set_projects = [asked for asked in self.key.questions if asked.story]
        for asked in set_projects:
            asked.most = TABLES // len(set_projects)
        pictured, panels = [], 0
        for asked in [asked for asked in self.key.questions if not asked.story]:
            drawn = [self.draw(asked.kind, "sample", n) for n in range(SAMPLE)]
            asked.sample = [problem["answer"] for problem, _ in drawn]
            if sizes := [picture.panels for _, picture in drawn if picture]:
                pictured.append(asked)
                panels += max(sizes)
        for asked in pictured:
            asked.most = max(1, PANELS // panels)

    def deal(self, members: list[Member]) -> None:
        for member in members:
            own: set[str] = set()
            for number, asked in enumerate(self.key.questions, 1):
                if asked.story:
                    member.version.append(self.project(number, asked))
                else:
                    member.version.append(self.problem(number, asked, member, own))
                    own.add(identity(asked.problems[member.version[-1]]))
        write_pictures(self.pictures)

    def problem(self, number: int, asked: Asked, member: Member, own: set[str]) -> int:
        """The place of a problem that is new to the class if possible, or else to this student."""
        place, seen = len(asked.problems), self.seen[asked.kind]
        if asked.most and place >= asked.most:
            return self.seed("reuse", number, member.id) % place
        for attempt in range(2 * TRIES):
            problem, picture = self.draw(asked.kind, number, place, attempt)
            if identity(problem) not in (seen if attempt < TRIES else own):
                break
        seen.add(identity(problem))
        if picture:
            problem["picture"] = f"pictures/{number}-{place}.svg"
            self.pictures[self.key.folder / problem["picture"]] = picture
        asked.problems.append(problem)
        return place

    def project(self, number: int, asked: Asked) -> int:
        use, place = divmod(len(asked.problems), asked.most)
        table, setting = f"tables/{number}-{place}.npz", projects.setting()
        if use == 0:
            (self.key.folder / table).parent.mkdir(exist_ok=True)
            arrays = setting.deal(asked.kind, self.seed(number, place))
            np.savez_compressed(self.key.folder / table, **arrays)
        asked.problems.append({"table": table, "factor": setting.factor(asked.kind, use)})
        return len(asked.problems) - 1


def is_simple(problem: Problem) -> bool:
    """Whether the key can hold all that marking it needs."""
    if problem.options:
        return isinstance(problem.answer, str) and problem.answer in problem.options
    signs = getattr(problem.item, "signs", True)
    return not signs and np.ndim(problem.answer) == 0 and bool(np.isfinite(problem.answer))
