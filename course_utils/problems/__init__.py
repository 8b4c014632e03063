"""Fresh problems, to practise a skill until it is mastered.

    problem = problems.draw("cost_of_a_line", seed=7)
    print(problem.text)
    problem.mark(0.25)

problem.py    a problem, and the ways to make one
catalogue.py  finds the kinds of problem in the lessons' `problems.py`, and draws from them
record.py     the learner's attempts
schedule.py   what is mastered, and what is due
sitting.py    what a card does with each answer
card.py       `practice()`; card.js is its half in the browser
"""

from course_utils.problems.catalogue import draw, names

__all__ = ["draw", "names"]
