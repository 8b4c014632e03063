# %% [markdown]
r"""
# 00 · Start here

You have a handful of measurements, and you need a value that nobody measured. So you draw a curve through the points and read it off. Which curve? And how far should you trust it?

Those two questions fill this course. By its end you will have forecast the Arctic sea ice, reproduced a table from a textbook of statistics, put honest error bars on a prediction, and fitted a spreadsheet of your own, mostly with functions that you wrote.

**In this lesson you will learn to:**

- <notebook>run a cell, and use</notebook><site>use</site> a live figure
- have an answer checked, and ask for a hint
- avoid a common mistake with the shapes of NumPy arrays
- choose your route through the course

*One sitting of about 40 minutes, or less if you know Jupyter and NumPy. You need some Python. Later lessons use derivatives and matrix products.*

<notebook>## Run a cell

Click on the grey box below and press **Shift + Enter**. That runs it and moves on. Every lesson starts with a cell like this one, which must be run first each time you open the lesson.</notebook><site>## Code on the page

A grey box is a **cell** of Python code. On this site the cells have been run for you, and what each one shows is under it. The code that you write is in the exercises. Every lesson starts with a cell like this one, which names the tools that it uses.</site>
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from course_utils import check, datasets, explore, hint, progress, ready, solution
from course_utils.draw import DATA, FIT, legend, show

# %% [markdown]
r"""
## Move a slider

<notebook>Run the next cell, and it shows</notebook><site>The next cell shows</site> a picture that you can change. The blue dots are ten measurements of the dashed curve, each with a small error. The orange curve was fitted to the dots alone, and **M**, its *order*, sets how much it may bend.

On the right, *training error* is how far the orange curve typically misses these ten dots. *Test error* is how far it misses new measurements that it has never seen. <notebook>The other controls, and the letters RMS,</notebook><site>The noise slider, and the letters RMS,</site> can wait for the next two lessons.

A paragraph that starts with **Predict** asks you what a cell will show. Decide before <notebook>you run it</notebook><site>you look</site>: you learn most from a prediction that turns out wrong. The answer is under the cell, folded away in a line that says *Compare with your prediction*. Click that line when you have tried the cell. Always open it, even if you were right, because it also explains the result.

**Predict.** Will more bending help? And will the curve follow a dot that you move? Decide, and then slide **M** from 0 to 9 and see. Then drag <notebook>one of the middle dots</notebook><site>the ringed dot</site> upwards, first at M = 3 and then at M = 9. (By keyboard: Tab to <notebook>a slider or a dot</notebook><site>a slider or a menu</site>, and use the arrow keys.)
"""

# %% site={"drag": {"name": "ringed dot at", "point": 4, "to": [[0.44, 1.5], [0.44, 2.5]]}}
explore.curve_fit()

# %% [markdown]
r"""
The text under the figure gives both errors for the order that you chose. <notebook>A dot that you drag stays there until you run the cell again, or change **N** or the sample. Using a figure selects its cell, so **Shift+Enter** would now start the figure afresh. To keep it as it is, click this paragraph before you go on.</notebook><site>The menu above the figure lists the places that the dot can go.</site>

<details><summary><b>Compare with your prediction</b></summary>

More bending helps at first, but the most flexible curve is not the best one. At M = 3 the curve follows a middle dot only a quarter of the way, and keeps its shape. At M = 9 it follows all the way, and the rest of the curve changes too.

</details>

By lesson 03 you will be able to compute these curves yourself.

## Check an answer

<notebook>An answer goes in one cell, and the cell after it marks it. Replace the three dots with a letter in quotes, such as `"a"`, and run both cells.</notebook><site>Give your answer under the question, and press **Check**.</site> Try a wrong letter too. Attempts are free, and the feedback is written for the mistake that you made.

### Question: `first_look` (1 point)

<notebook>Run the figure's cell again to put the dots back.</notebook><site>Put the dot back where it began, at the first place in its menu.</site> Which is true of orders 3 and 9?

- **a.** Order 9 is closer to the ten dots, and closer to new points.
- **b.** Order 3 is closer to the ten dots, and closer to new points.
- **c.** Order 9 is closer to the ten dots, and order 3 to new points.
- **d.** Order 3 is closer to the ten dots, and order 9 to new points.
"""

# %%
first_look = ...

# %%
check("first_look", first_look)

# %% [markdown]
r"""
Most exercises ask for a function. Replace the dots after `return`, adding lines above it if you need them. The check calls it on several inputs, and any sound method passes, loops included.

### Exercise: `straight_line` (1 point)

Return $w_0 + w_1 x$ for every entry of the array `x`. Here $w_0$ is the line's **intercept**, its height at $x = 0$, and $w_1$ is its **slope**.
"""


# %%
def straight_line(x, w0, w1):
    """x is an array; w0 and w1 are numbers. Return an array of the same shape as x."""
    return ...


# %%
check("straight_line", straight_line)

# %% [markdown]
r"""
## Take a hint

<notebook>Each time you run the next cell it shows one more hint. For any other exercise, add a cell (the **+** in the toolbar) and call `hint` with that exercise's name, in quotes. `solution("straight_line")` shows a worked answer. Neither costs points.</notebook><site>Under each exercise are its hints, from gentle to specific, and then a worked solution. Open them one at a time. None of them costs points.</site>
"""

# %% site=false
hint("straight_line")

# %% [markdown]
r"""
## Put your function to work

<notebook>The next cell draws the same ten dots with *your* line. Read `if yours := ready(...)` as "if my answer has passed". Until it has, the cell only says what it is waiting for, so run it again afterwards.</notebook><site>The next cell draws the same ten dots with a line from `straight_line`. Read `if yours := ready(...)` as "if my answer has passed". In the notebook, such a cell draws with *your* function. Here it shows what any correct answer gives.</site> You will never have to write drawing code, and later lessons keep most of it out of sight. Here `**DATA` and `**FIT` just set the colours.

<notebook>Can you change `w0` and `w1` so that the line runs downhill among the dots?</notebook><site>Which `w0` and `w1` would make the line run downhill among the dots?</site>
"""

# %%
x, t = datasets.sine(seed=1)
w0, w1 = 0.0, 0.5

if yours := ready(straight_line=straight_line):
    plt.plot(x, t, **DATA, label="data")
    plt.plot(x, yours.straight_line(x, w0, w1), **FIT, label="your line")
    plt.gca().set(xlabel="input x", ylabel="target t")
    legend(plt.gcf())
    show("Ten points that rise and then fall, and the straight line that you chose.")

# %% [markdown]
r"""
## Shapes and broadcasting: a common trap

Every NumPy array has a **shape**: its length along each of its **axes**. A plain vector of three numbers has shape `(3,)`. A table of 3 rows and 2 columns has shape `(3, 2)`; axis 0 runs down its rows and axis 1 across its columns. A table with one column has shape `(3, 1)`. It holds the same numbers as the vector, and it is not the same thing.

Here three predictions are exactly right, so prediction minus target should be three zeros.
"""

# %%
targets = np.array([10, 20, 30])
column = np.array([[10], [20], [30]])

print("shapes:", column.shape, "and", targets.shape)
print(column - targets)

# %% [markdown]
r"""
No error, and nine numbers. When shapes differ, NumPy lines them up from the right, and repeats any axis that is missing or has length 1 until they match. This is called **broadcasting**. The column was repeated sideways and the vector downwards, so every prediction met every target. Average the sizes of those nine "misses" and a perfect model looks bad, with nothing to warn you.

When a result surprises you, print `.shape` first. `a.ravel()` returns a column flattened into a vector, and `a[:, np.newaxis]` returns a vector turned into a column. Neither changes `a` itself.

### Exercise: `trap_size` (1 point)

Without running it: how many numbers are in the result when you subtract an array of shape `(5,)` from one of shape `(5, 1)`?
"""

# %%
trap_size = ...

# %%
check("trap_size", trap_size)

# %% [markdown]
r"""
### Exercise: `misses` (1 point)

Some libraries hand you predictions as a column. Return each prediction minus its own target.
"""


# %%
def misses(column, t):
    """column has shape (N, 1) and t has shape (N,). Return an array of shape (N,)."""
    return ...


# %%
check("misses", misses)

# %% [markdown]
r"""
## Three routes through the course

Most lessons take two or three sittings of about 45 minutes, and mark where to stop. Choose a route, and take its lessons in the order given. Each route includes everything that its lessons need. All three begin with lessons 00 to 05, so you can decide later.

| route | choose it to | lessons, in order |
|---|---|---|
| **Core** | understand least squares and gradient descent | 00 to 07 |
| **Theory** | go on to machine learning: regularisation, probability, Bayesian fitting | the core, then 08 to 14 |
| **Practice** | analyse real tables soon | 00 to 05, then 16 to 19, then 08, 12, 15, 20 and 21 |

A section called "Going further" is optional. On the practice route, leave out lesson 12's "Going further", which needs lessons 10 and 11, and lesson 08's optional section on shrinkage, which needs lesson 06.

| part | lessons |
|---|---|
| Fitting a curve | [01 The regression problem](01_regression_problem.ipynb) · [02 The error function](02_error_function.ipynb) · [03 The closed-form solution](03_closed_form.ipynb) |
| Real data | [04 Arctic sea ice](04_sea_ice.ipynb) · [05 Prostate cancer](05_prostate_cancer.ipynb) |
| Optimisation | [06 The cost surface](06_cost_surface.ipynb) · [07 Gradient descent](07_gradient_descent.ipynb) |
| Regularisation | [08 Overfitting and regularisation](08_regularisation.ipynb) |
| Uncertainty | [09 Probability](09_probability.ipynb) · [10 Maximum likelihood](10_maximum_likelihood.ipynb) · [11 Bayesian curve fitting](11_bayesian_fitting.ipynb) |
| Choosing a model, and its limits | [12 Model selection](12_model_selection.ipynb) · [13 The curse of dimensionality](13_dimensionality.ipynb) · [14 When the arithmetic fails](14_arithmetic.ipynb) |
| On your own | [15 Your own data](15_your_own_data.ipynb) |
| Regression in practice | [16 Categories and interactions](16_categories.ipynb) · [17 Intervals that cover](17_intervals.ipynb) · [18 Diagnostics](18_diagnostics.ipynb) · [19 Causes and groups](19_causes_and_groups.ipynb) · [20 Splines and seasons](20_splines.ipynb) |
| On unseen data | [21 Projects](21_projects.ipynb) |

The [glossary](reference/glossary.ipynb) explains each term, and the [notation page](reference/notation.ipynb) each symbol.

## When something goes wrong

<notebook>Your cells are run by a Python process called the **kernel**. It remembers what you have run, in the order that you ran it, and forgets it all when it restarts.

| what you see | what to do |
|---|---|
| a figure that does not move, or "model not found" | Run its cell. |
| `NameError: ... is not defined` | Run the first cell, and any others above. If the name is your answer's letter, put it in quotes. |
| a check that ignores your latest edit | Run the answer's cell, and then the check. |
| a cell that never finishes | Press ■ in the toolbar. |
| cells that you deleted by mistake, or word that a lesson has a newer version | Save the lesson and close its tab. Open a terminal (**File → New → Terminal**) and type `course update`. It makes the lesson whole, and keeps your answers and your own cells. |
| anything else | Choose **Kernel → Restart Kernel and Run All Cells**. Your answers stay as you typed them. |</notebook><site>Your answers are checked by Python, which runs inside your browser. It loads when you first turn to an exercise, and nothing that you type leaves your computer.

| what you see | what to do |
|---|---|
| `NameError: ... is not defined` | If it names an earlier exercise, answer that one first. |
| an exercise that says it needs the notebook | It uses a library that a browser lacks. [Get the course](index.html#notebooks), and do it there. |
| your answers are gone | They are kept by one browser on one computer. The page *Review*, linked at the top, saves them to a file, and loads them elsewhere. |</site>

## Key formulas

| name | formula |
|---|---|
| straight line, with intercept $w_0$ and slope $w_1$ | $w_0 + w_1 x$ |
| broadcasting | shapes `(N, 1)` and `(N,)` combine to give `(N, N)` |

## Your points, and mastery

Your best score on each exercise is kept in <notebook>this folder, even after you close Jupyter</notebook><site>this browser, even after you close it</site>. Points show that you did an exercise. To find out whether you can do it again, each later lesson ends with a **practice** card, which makes new problems for as long as you like. You **master** a skill by getting several in a row right at the first try, with no hint, over at least two days. From lesson 02, each lesson also opens with a short review of what you might be forgetting.

<notebook>`progress()` shows points and mastery for all the lessons, and what to do next. `progress(0)` shows this lesson.</notebook><site>The page *Review*, linked at the top, shows points and mastery for all the lessons, and what to do next. The table below shows this lesson.</site> Then on to [lesson 01](01_regression_problem.ipynb).
"""

# %%
progress(0)
