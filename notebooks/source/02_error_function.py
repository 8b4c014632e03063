# %% [markdown]
r"""
# 02 · The error function

Two people each draw a curve through the same ten points, and each is sure that theirs is closer. How would you settle it?

You would need a rule that looks at a curve and the data and returns one number: how wrong the curve is. Once there is such a rule, "find a good curve" turns into "make this number small", and that is a job for mathematics. You will choose a family of curves, build the rule, and find its weak point.

**In this lesson you will learn to:**

- evaluate a polynomial, and say what "linear" means in "linear model"
- compute residuals and the sum-of-squares error, by hand and in code
- report a fit by its RMS error
- describe how one wrong reading affects a least-squares fit

*Two sittings, of about 40 and 25 minutes. You need [lesson 01](01_regression_problem.ipynb), and the $\Sigma$ sign for sums.*
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from course_utils import check, datasets, explore, hint, practice, progress, ready, solution
from course_utils.draw import DATA, FIT, GUIDE, RIVAL, legend, show
from course_utils.lessons.l02_error_function import figures

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
We will work on one small data set: the ten points with which Christopher Bishop opens his book *Pattern Recognition and Machine Learning*. They were made like the ones in lesson 01, from $\sin(2\pi x)$ plus noise.
"""

# %%
x, t = datasets.bishop()
print("x =", x.round(2))
print("t =", t.round(2))

# %% [markdown]
r"""
## Polynomials: a family of curves

We cannot search through every curve there is, so we pick a family whose members differ only in a few numbers. Ours is the polynomials:

$$y(x, \mathbf{w}) = w_0 + w_1 x + w_2 x^2 + \dots + w_M x^M = \sum_{j=0}^{M} w_j x^j .$$

The highest power $M$ is the **order**, which many books call the *degree*. The numbers $w_0, \dots, w_M$ are the **coefficients**, and $\mathbf{w}$ is all of them in one vector. Counting starts at zero, so order $M$ has $M + 1$ coefficients: a constant has one, a line two, a cubic four.

Think of it as a recipe. The ingredients are the fixed shapes $1, x, x^2, \dots$, and $\mathbf{w}$ says how much of each to use. With $\mathbf{w} = (1, 0, 3)$ the curve is $1 + 3x^2$, and its prediction at $x = 2$ is 13.

### Exercise: `polynomial` (2 points)

Write $y(x, \mathbf{w})$ for a whole array of inputs. It must work for any order, so take the order from the length of `w`.
"""


# %%
def polynomial(x, w):
    """x has shape (N,). w has shape (M+1,), lowest power first. Return y, of shape (N,)."""
    return ...


# %%
check("polynomial", polynomial)

# %% [markdown]
r"""
**Predict.** None of $x$, $x^2$ and $x^3$ looks like a wave. Can a mixture of them? <notebook>Once your function passes, the next cell uses it</notebook><site>The next cell uses a correct `polynomial`</site> to add the terms of one cubic, one at a time.
"""

# %%
grid = np.linspace(0, 1, 200)

if yours := ready(polynomial=polynomial):
    w = np.array([0.0, 10.4, -31.2, 20.8])
    figures.partial_sums(grid, {M: yours.polynomial(grid, w[: M + 1]) for M in [1, 2, 3]})

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

It can. Near $x = 0$ the higher powers are tiny, so the linear term is the largest and the curve climbs. Further right the negative $x^2$ term outgrows it, and at last the $x^3$ term outgrows that.

</details>

Each new power allows one more turn: order $M$ can turn at most $M - 1$ times.

### Linear models: linear in what?

This curve is far from straight, yet everyone calls it a **linear model**. The word is about $\mathbf{w}$. When we fit, the inputs are already measured: $x$, $x^2$ and $x^3$ are just known numbers, and the unknowns are the coefficients. At $x = 2$ a cubic predicts

$$y = w_0 + 2 w_1 + 4 w_2 + 8 w_3 ,$$

with no coefficient squared, multiplied by another, or placed inside a function. Double $\mathbf{w}$ and the prediction doubles; add two coefficient vectors and their predictions add. That property is the reason why lesson 03 can find the best curve in a single step.

### Question: `linear_models` (2 points)

Which of these are linear in $\mathbf{w}$? Give every letter that applies<notebook>, as in `"bc"`</notebook>.

- **a.** $y = w_0 + w_1 \sin(2\pi x)$
- **b.** $y = w_0 + \sin(2\pi w_1 x)$
- **c.** $y = w_0 e^{x} + w_1 / x$
- **d.** $y = w_0 + w_0 w_1 x$
"""

# %%
linear_models = ...

# %%
check("linear_models", linear_models)

# %% [markdown]
r"""
## Residuals: fit a curve by hand

At each training input $x_n$ the curve predicts $y(x_n, \mathbf{w})$ and the data say $t_n$. The gap between them is the **residual**,

$$r_n = y(x_n, \mathbf{w}) - t_n ,$$

drawn below as a grey vertical line. It is positive where the curve passes above the point. (Many books subtract the other way round; this course always takes prediction minus target.) Residuals are vertical because we are given $x$ and have to guess $t$: only a miss in $t$ is a wrong guess.

The bar on the right is a score called $E$, which shrinks as the residuals do. We will build it in a moment.

**Predict.** How close will you come to the best possible cubic, by hand? Guess, and then play:

1. Using only $w_0$ and $w_1$, find the best straight line that you can. Can you get $E$ below 1.1?
2. Now use all four sliders, and give yourself two minutes.

Click a slider and use the arrow keys <notebook>for fine steps</notebook><site>to step through its values</site>.
"""

# %% site={"w₀": "-0.5, 0.3, 0.55, 0.8, 1.2", "w₁": "-5, -2, -1.3, -0.6, 2, 5, 8", "w₂": "-25.4, -15, -5, 5", "w₃": "-5, 5, 10, 17.4", "show the best cubic": "all"}
explore.fit_by_hand()

# %% [markdown]
r"""
Write down your best $E$<notebook> and the four coefficients that gave it. You will use them</notebook><site>. You will use it</site> again later in this lesson.

<details><summary><b>Compare with your prediction</b></summary>

The line is easy. The cubic is very hard, and the fault is not yours. Between 0 and 1 the shapes $x$, $x^2$ and $x^3$ are much alike: all start at 0 and climb to 1. Moving any one slider swings the right-hand end of the curve, and $E$ rises sharply. You soon reach a place where *every* single move makes things worse, although you are nowhere near the best.

Tick the box and look at the best coefficients. The last three are large, alternate in sign, and mostly cancel. To get there you have to move three sliders at once, in the right proportions. [Lesson 06](06_cost_surface.ipynb) draws a picture of this difficulty.

</details>

## The sum-of-squares error

The obvious way to combine the residuals is to add them. Try that on a curve that is plainly bad: a flat line at the average height of the targets.
"""

# %%
flat_line_residuals = t.mean() - t
print("residuals:", flat_line_residuals.round(2))
print(f"their sum: {flat_line_residuals.sum():z.2f}")

# %% [markdown]
r"""
A perfect score, for a curve that misses one point by more than 1. Misses above cancel misses below. We must get rid of the signs before adding, and the usual way is to square:

$$E(\mathbf{w}) = \frac{1}{2} \sum_{n=1}^{N} \big( y(x_n, \mathbf{w}) - t_n \big)^2 .$$

This is the **sum-of-squares error**. It is never negative, and it is zero only when the curve passes through every point. Notice what it is a function *of*. The data are fixed; $E$ takes a coefficient vector, which is to say a whole curve, and returns its score. Choosing the $\mathbf{w}$ with the smallest $E$ is the method of **least squares**.

**Why squares?** Absolute values would remove the signs too, and are a reasonable choice. Squares have three advantages.

- A square is smooth, while $|r|$ has a corner at zero. Better still, the derivative of a square is linear, so "set the derivative to zero" will give equations that we can solve exactly.
- Squares prefer several small misses to one large one. Residuals of $(1, 1)$ and of $(0, 2)$ have the same sum of absolute values, but their squares add up to 2 and 4.
- If the noise is Gaussian, least squares picks the curve under which the data are most probable. [Lesson 10](10_maximum_likelihood.ipynb) proves it. (Least squares does not *need* Gaussian noise, as [lesson 17](17_intervals.ipynb) shows.)

**Why the half?** Only for tidiness: the derivative of $\tfrac12 r^2$ is $r$, with no 2 to carry around. Halving every curve's score does not change which curve wins.

### Exercise: `error_by_hand` (1 point)

No code for this one. The data are the three points $(x, t) = (0, 1)$, $(1, 1)$ and $(2, 6)$, and the curve is the line $y = 1 + 2x$. What is $E$?
"""

# %%
error_by_hand = ...

# %%
check("error_by_hand", error_by_hand)

# %% [markdown]
r"""
### Exercise: `sum_of_squares_error` (2 points)

Now write $E(\mathbf{w})$ for any data and any polynomial. You can call your own `polynomial`.
"""


# %%
def sum_of_squares_error(x, t, w):
    """x and t have shape (N,), and w has shape (M+1,). Return E(w), one number."""
    return ...


# %%
check("sum_of_squares_error", sum_of_squares_error)

# %% [markdown]
r"""
With a score, a computer can do what you did with the sliders. Take the simplest family, $M = 0$, where the curve is a flat line at height $w_0$. The next cell tries 201 heights and asks your function about each.

**Predict.** What shape will the graph of $E$ against $w_0$ have, and where will it be lowest?
"""

# %%
if yours := ready(sum_of_squares_error=sum_of_squares_error):
    heights = np.linspace(-1, 1, 201)
    errors = [yours.sum_of_squares_error(x, t, np.array([w0])) for w0 in heights]
    print(f"lowest E at w0 = {heights[np.argmin(errors)]:.2f}")
    figures.error_of_flat_lines(heights, errors, t)

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The graph is a parabola, and it is lowest at the mean of the targets.

</details>

A little calculus explains both the shape and the lowest point. With $y = w_0$, the error is

$$E = \frac12 \sum_{n=1}^{N} (w_0 - t_n)^2 .$$

Each term is quadratic in $w_0$, and so their sum is too. Its lowest point is where its slope is zero. Differentiating term by term,

$$\frac{dE}{dw_0} = \sum_{n=1}^{N} (w_0 - t_n) = N w_0 - \sum_{n=1}^{N} t_n ,$$

which is zero when $w_0 = \frac{1}{N}\sum_n t_n$, the mean of the targets. Every time you have taken an average, you have done a least-squares fit of order zero.

Searching will not take us much further, though. The same 201 values for each of a cubic's four coefficients make $201^4$, or 1.6 billion, curves to score. Setting the derivative to zero is the better method, and the next lesson develops it.

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## RMS error: a number that you can report

Suppose a colleague says that her fit has $E = 45$. Is that good? You cannot tell. $E$ grows with the number of points, and if $t$ is in metres then $E$ is in square metres. Two related scores solve these problems:

| name | formula | what it is for |
|---|---|---|
| sum-of-squares error | $E = \frac12 \sum_n r_n^2$ | deriving things |
| cost | $J = E / N$ | comparing data sets of different sizes |
| root-mean-square error | $E_\text{RMS} = \sqrt{2E/N}$ | reporting: a typical miss, in the units of $t$ |

In $E_\text{RMS}$ the 2 undoes the half, the $N$ turns the sum into a mean, and the root undoes the squaring. So this is the RMS error of lesson 01, often written RMSE. Without the root, $2E/N$ is called the **mean squared error**, or MSE. On a given data set all of these rise and fall together, so the same $\mathbf{w}$ minimises every one.

You will meet both $E$ and $J$ because two teaching traditions grew up side by side. Bishop's writes $t$, $\mathbf{w}$ and $E$. Andrew Ng's writes $\boldsymbol\theta$ for the coefficients, $J$ for the score and, confusingly for us, $y$ for the *target*. We keep to the first for now, and meet the second in lesson 05. Every exercise says which it wants, and the [notation page](reference/notation.ipynb) translates.

### Exercise: `rms_error` (2 points)

Return $E_\text{RMS}$ for the polynomial with coefficients `w`. Your `sum_of_squares_error` does most of the work.
"""


# %%
def rms_error(x, t, w):
    """x and t have shape (N,), and w has shape (M+1,). Return E_RMS, one number."""
    return ...


# %%
check("rms_error", rms_error)

# %% [markdown]
r"""
Now you can settle the argument that we began with. One person drew a careful straight line, and the other drew the wave-like cubic from earlier. <notebook>Put your own slider settings in as a third entry.</notebook><site>The third entry is the flat line at zero, where your sliders began. To see where you would come, turn your own best $E$ into $E_\text{RMS}$, with $N = 10$.</site>
"""

# %%
entries = [
    ("the line", np.array([0.8, -1.3]), RIVAL),
    ("the cubic", np.array([0.0, 10.4, -31.2, 20.8]), FIT),
    ("mine", np.array([0.0, 0.0, 0.0, 0.0]), GUIDE),  # your w0, w1, w2, w3
]

if yours := ready(polynomial=polynomial, rms_error=rms_error):
    plt.plot(x, t, **DATA, label="data")
    for name, w, style in entries:
        score = yours.rms_error(x, t, w)
        plt.plot(grid, yours.polynomial(grid, w), **style, label=f"{name}: {score:.2f}")
    plt.gca().set(xlabel="input x", ylabel="target t", title="RMS error of each curve")
    legend(plt.gcf())
    show("Three curves over the ten points, each labelled with its RMS error.")

# %% [markdown]
r"""
The legend should give 0.29 for the cubic and 0.46 for the line. Unlike $E = 45$, these numbers can be judged. The noise floor is 0.3, so the cubic misses by about as much as the true sine does, while the line is leaving some of the pattern unexplained.

### Question: `doubled_data` (1 point)

By accident you paste your table in twice, so that every point appears two times. For the same curve, what happens?

- **a.** $E$ doubles, and $E_\text{RMS}$ grows by a factor of $\sqrt2$.
- **b.** $E$ doubles, and $E_\text{RMS}$ stays as it was.
- **c.** $E$ stays as it was, and $E_\text{RMS}$ does too.
- **d.** $E$ is four times as large, and $E_\text{RMS}$ doubles.
"""

# %%
doubled_data = ...

# %%
check("doubled_data", doubled_data)

# %% [markdown]
r"""
## Outliers: the price of squaring

A miss of 3 costs as much as a hundred misses of 0.3. So what happens when one reading is simply wrong, because a sensor stuck or someone dropped a decimal point? A point like that, far from the pattern of the rest, is an **outlier**.

The figure below always shows the best cubic. Lift point 5 by two units, by dragging it or with the sliders, and read how far the curve follows.

**Predict.** If you lift it twice as far, will the fit begin to ignore it, or follow it further? Try it. Do the same with point 10, at the right-hand end, and compare how far the curve follows.
"""

# %% site={"shift": "-4 to 4 by 0.5"}
explore.outlier()

# %% [markdown]
r"""
The bars on the right show each point's share of $E$. Least squares works hardest to reduce the largest share.

<details><summary><b>Compare with your prediction</b></summary>

The fit never ignores the outlier: it follows in proportion. Lift point 5 by four units and the curve there rises by almost one, which is three times the noise. Lift it by forty and the curve would rise by almost ten.

The reason is in the square. The slope of $\tfrac12 r^2$ is $r$, so the larger a residual already is, the more $E$ falls when it shrinks a little. Each point pulls on the curve like a stretched spring, and the worst reading pulls hardest. The slope of $|r|$ has the same size however large $r$ is, so with absolute values every point would pull equally hard. Lesson 10 tries that.

</details>

### Question: `where_outliers_hide` (1 point)

One of the ten readings is 4 units too high. You fit a cubic, and hope to find the bad reading by its large residual. When is that hardest?

- **a.** It makes no difference, as its residual is about 4 wherever it lies.
- **b.** When it is in the middle, where it can bend both halves of the curve.
- **c.** It is always hopeless, as the fit moves until that residual is zero.
- **d.** When it is at an end, where the curve is freest to follow it.
"""

# %%
where_outliers_hide = ...

# %%
check("where_outliers_hide", where_outliers_hide)

# %% [markdown]
r"""
Squares work well when very large errors are rare, as they are with Gaussian noise. In a table typed in by a tired person they may not be rare, so plot your data before you trust any fit. [Lesson 18](18_diagnostics.ipynb) shows how to find the points that a fit depends on most.

## What you have learned

You now have a family of curves, $y(x, \mathbf{w})$, which bends in $x$ but is linear in $\mathbf{w}$, and a score, $E(\mathbf{w})$, that ranks its members. You minimise $E$, you report $E_\text{RMS}$, and you know that one outlier can change both the fit and its score.

What you do not have is a way to find the winner. Sliders failed with four coefficients, and searching would be far too slow. Yet the outlier figure found the best cubic again each time that you moved a point. [Lesson 03](03_closed_form.ipynb) shows how.

## Key formulas

| name | formula |
|---|---|
| polynomial of order $M$ | $y(x, \mathbf{w}) = \sum_{j=0}^{M} w_j x^j$ |
| residual | $r_n = y(x_n, \mathbf{w}) - t_n$ |
| sum-of-squares error | $E = \frac12 \sum_n r_n^2$ |
| cost | $J = E / N$ |
| mean squared error (MSE) | $2E / N$ |
| root-mean-square error (RMSE) | $E_\text{RMS} = \sqrt{2E/N}$ |

**Read more.** Bishop, *Pattern Recognition and Machine Learning* (2006), section 1.1, and Sargur Srihari's lecture *Polynomial Curve Fitting*, which follows it. For the $J$ and $\boldsymbol\theta$ tradition, Eric Eaton's lecture *Linear Regression*, after Andrew Ng. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(2)

# %%
progress(2)
