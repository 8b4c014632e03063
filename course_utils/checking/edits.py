"""Finds where the edits of `slips.py` apply in the text of a function."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from course_utils.checking.slips import CARET, OMISSIONS, OTHERS, TYPICAL

LETTER = re.compile(r"(, )?\*R(, )?|\b(?<![.\w])[A-GKPUV]\b")
BARE = ast.Name | ast.Attribute | ast.Call | ast.Subscript | ast.Slice  # needing no brackets
Rule = tuple[str, str, ast.AST, str]  # (name, why, pattern, replacement)
Splice = tuple[int, int, str]  # (from byte, to byte, new text)


class Edit(NamedTuple):
    name: str
    why: str
    line: int
    old: str
    splices: list[Splice]


def outline(node: ast.AST) -> tuple:
    """Enough about a node to rule out most patterns at once."""
    called = getattr(node, "func", node)
    return type(node), type(getattr(node, "op", None)), getattr(called, "attr", None)


@cache
def rules(rank: int) -> list[Rule]:
    """The slips of one rank, from 0 for the likeliest."""
    found = []
    for name, why, edits in (TYPICAL, OTHERS, OMISSIONS)[rank]:
        for pattern, replacement in (edit.split(" -> ") for edit in edits):
            tree: Any = ast.parse(pattern).body[0]
            if pattern.startswith("axis="):
                tree = ast.keyword("axis", tree.value)
            elif isinstance(tree, ast.Expr) and not pattern.endswith(";"):
                tree = tree.value
            found.append((name, why, tree, replacement))
    return found


class Text:
    """The source of one function. Python's parser counts positions in bytes."""

    def __init__(self, source: str, outside: list[str]) -> None:
        self.bytes, self.outside = source.encode(), outside
        self.starts = [0, 0, *(match.end() for match in re.finditer(b"\n", self.bytes))]
        self.top: Any = ast.parse(source).body[0]
        function: Any = getattr(self.top, "value", self.top)  # a lambda, or a def
        self.parameters = [argument.arg for argument in function.args.args]
        body = function.body if isinstance(function.body, list) else [function.body]
        self.nodes: list[Any] = [node for part in body for node in ast.walk(part)]
        stored = [n.id for n in self.nodes if type(n) is ast.Name and type(n.ctx) is ast.Store]
        self.variables = list(dict.fromkeys(self.parameters + stored))
        # Writing to another array, or leaving a loop's variable unread, mends only by accident.
        reads = Counter(n.id for n in self.nodes if type(n) is ast.Name)
        counters = {getattr(n.target, "id", "") for n in self.nodes if type(n) is ast.For}
        self.fixed = {n.value for n in self.nodes if type(getattr(n, "ctx", None)) is ast.Store
                      and type(n) is ast.Subscript}  # fmt: skip
        self.fixed |= {n for n in self.nodes if type(n) is ast.Name and n.id in counters
                       and reads[n.id] == 2}  # fmt: skip
        self.index = defaultdict(list)
        for node in self.nodes:
            if hasattr(node, "lineno") and type(getattr(node, "ctx", None)) is not ast.Store:
                for key in {outline(node), (*outline(node)[:2], None), None}:
                    self.index[key].append(node)

    def span(self, node: Any) -> tuple[int, int]:
        start = self.starts[node.lineno] + node.col_offset
        return start, self.starts[node.end_lineno] + node.end_col_offset

    def of(self, node: Any, splices: Sequence[Splice] = ()) -> str:
        return self.edited(splices, *self.span(node))

    def edited(self, splices: Sequence[Splice], start: int = 0, end: int | None = None) -> str:
        """Part of the text. Of two splices that overlap, the outer one is made."""
        end, text = end or len(self.bytes), ""
        for first, last, new in sorted(splices, key=lambda splice: (splice[0], -splice[1])):
            if start <= first and last <= end:
                text, start = text + self.bytes[start:first].decode() + new, last
        return text + self.bytes[start:end].decode()

    def stands_for(self, letter: str, node: Any) -> bool:
        name, number = getattr(node, "id", None), type(getattr(node, "value", None))
        if letter in "KD":
            return isinstance(node, ast.Constant) and number is (int if letter == "K" else float)
        if letter in "UG":
            return name in (self.variables if letter == "U" else self.outside)
        if letter == "E":
            return name in self.variables or isinstance(node, ast.Call | ast.BinOp | ast.Subscript)
        return isinstance(node, ast.expr)

    def matches(self, pattern: Any, node: Any, letters: dict[str, Any]) -> bool:
        """Whether the node has the form of the pattern. Fills in what each letter stands for."""
        if isinstance(pattern, ast.Name) and LETTER.fullmatch(pattern.id):
            letters[pattern.id] = node
            return self.stands_for(pattern.id, node)
        if type(pattern) is not type(node):
            return False
        if isinstance(pattern, ast.Call) and pattern.args and type(pattern.args[-1]) is ast.Starred:
            count = len(pattern.args) - 1
            letters["R"] = node.args[count:] + node.keywords
            front = [pattern.func, *pattern.args[:count]], [node.func, *node.args[:count]]
            return self.matches(*front, letters)
        if isinstance(pattern, list):
            pairs = zip(pattern, node, strict=False)
            return len(pattern) == len(node) and all(self.matches(*p, letters) for p in pairs)
        if isinstance(pattern, ast.AST):
            fields = [field for field in pattern._fields if field != "ctx"]
            return all(self.matches(getattr(pattern, f), getattr(node, f), letters) for f in fields)
        return pattern == node

    def filled(self, template: str, letters: dict[str, Any], inner: Sequence[Splice] = ()) -> str:
        def fill(match: re.Match) -> str:
            if "*R" in match[0]:
                rest = ", ".join(self.of(node, inner) for node in letters["R"])
                return match[0].replace("*R", rest) if rest else match[1] and match[2] or ""
            node = letters[match[0]]
            if isinstance(node, str):
                return node
            return self.of(node, inner) if isinstance(node, BARE) else f"({self.of(node, inner)})"

        return LETTER.sub(fill, template)

    def edits(self, rule: Rule) -> Iterator[Edit]:
        """The rule at each place where it applies, and then at all those places at once."""
        name, why, pattern, template = rule
        anything = isinstance(pattern, ast.Name)
        places = []
        for node in self.index.get(None if anything else outline(pattern), []):
            found: dict[str, Any] = {}
            if self.matches(pattern, node, found) and not (template == "V" and node in self.fixed):
                places.append((node, found))
        form = "({})" if isinstance(pattern, ast.expr) else "{}"
        choices = (
            self.variables if "V" in template else self.parameters if "P" in template else [""]
        )
        for choice in choices if places else []:
            alike: dict[str, list[Splice]] = defaultdict(list)
            first = {}
            for node, found in reversed(places):  # inner ones first
                letters = found | {"P": choice, "V": choice}
                old, new = self.of(node), self.filled(template, letters)
                if new != old:
                    words = {k: self.of(n) for k, n in found.items() if k != "R"}
                    text = why.format(old=old, new=new, P=choice, V=choice, **words)
                    edit = Edit(
                        name, text, node.lineno, old, [(*self.span(node), form.format(new))]
                    )
                    yield edit
                    kind = old if anything else ""
                    new = self.filled(template, letters, alike[kind]) if alike[kind] else new
                    alike[kind].append((*self.span(node), form.format(new)))
                    first[kind] = edit
            for kind, edit in first.items():
                if len(alike[kind]) > 1:
                    yield edit._replace(
                        why=f"{edit.why} It may be in more than one place.", splices=alike[kind]
                    )

    def carets(self) -> Iterator[Edit]:
        """Every `^` as `**`. It is done in the text, since Python reads `a * x^2` as `(a * x)^2`."""
        found = [n for n in self.nodes if type(getattr(n, "op", None)) is ast.BitXor]
        places = [self.bytes.index(b"^", self.span(getattr(n, "left", None) or n.target)[1])
                  for n in found]  # fmt: skip
        for first in found[:1]:
            splices = [(place, place + 1, "**") for place in places]
            yield Edit(*CARET, first.lineno, self.of(first), splices)

    def moves(self) -> Iterator[Edit]:
        """Statements that are on the wrong side of a loop."""

        def move(name: str, why: str, statement: ast.stmt, to: int, beside: ast.stmt) -> Edit:
            text, (start, end), indent = self.of(statement), self.span(statement), beside.col_offset
            lines = text.replace("\n" + " " * statement.col_offset, "\n" + " " * indent)
            put = (self.starts[to] - 1, self.starts[to] - 1, "\n" + " " * indent + lines)
            return Edit(name, why, statement.lineno, text, [(start, end, "pass"), put])

        for parent in [self.top, *self.nodes]:
            block: Any = getattr(parent, "body", None)
            for i, loop in enumerate(block) if isinstance(block, list) else []:
                if not isinstance(loop, ast.For | ast.While):
                    continue
                first, last, after = loop.body[0], loop.body[-1], (loop.end_lineno or 0) + 1
                why = (
                    "This is indented into the loop, so it runs on every pass. It belongs after it."
                )
                if isinstance(last, ast.Return):
                    why = "This `return` is inside the loop, so it ends the function on the first pass."
                elif first is last:
                    why = "The loop repeats this many times, and it should be done once."
                name = "early_return" if isinstance(last, ast.Return) else "inside_loop"
                yield move(name, why, last, after, loop)
                why = "This is inside the loop, so it starts afresh on every pass. It belongs before it."
                yield move("reset_in_loop", why, first, loop.lineno, loop)
                why = "This is outside the loop, so it is done once. Each pass needs it."
                for statement in block[:i]:
                    yield move("outside_loop", why, statement, first.lineno, first)
                for statement in block[i + 1 : i + 2]:
                    yield move("outside_loop", why, statement, after, first)

    def removals(self) -> Iterator[Edit]:
        for node in self.nodes:
            if isinstance(node, ast.If | ast.Assign | ast.AugAssign | ast.Break | ast.Expr):
                why = "The results are right without this step."
                gone = [(*self.span(node), "pass")]
                yield Edit("extra_step", why, node.lineno, self.of(node), gone)
