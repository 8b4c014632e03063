"""Lesson 21. Reading this folder spoils the projects, so do them first.

briefs.py       the three stories' columns; layouts.py says who is treated, and why
simulation.py   a learner's own table, with the truth behind it
projects.py     what the learner holds: the table, the new rows, the dictionary and `hand_in`
analysis.py     the careful analysis of a table, and careless ones
marking.py      the points; recognising.py names the trap
setting.py      the projects in an instructor's quiz, where the truth stays in the key
"""
