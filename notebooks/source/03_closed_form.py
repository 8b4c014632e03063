# %% [markdown]
r"""
# 03 · The closed-form solution

There are infinitely many cubics. Can you find the best one without trying any of them?

You can, exactly, with one short calculation. A formula of that kind, with no searching in it, is called a **closed-form** solution. You will derive this one, do it once by hand, and write it in two lines. Then you will use it to reproduce a well-known table, and to ask a question that the formula cannot answer: which order should you choose?

**In this lesson you will learn to:**

- derive the gradient of the error, and from it the normal equations
- build a design matrix, and solve for the best polynomial of any order
- see least squares as a projection, and say when its solution is unique
- compare orders by their training error and their test error

*Two sittings, of about 45 and 35 minutes. You need $y(x, \mathbf{w})$, $E$ and $E_\text{RMS}$ from [lesson 02](02_error_function.ipynb), the chain rule, and matrix products. The first cell imports the course's copies of your `polynomial` and `rms_error`, for use in your answers.*
"""

# %%
import numpy as np

from course_utils import (
    check,
    datasets,
    explore,
    fit_polynomial,
    hint,
    practice,
    progress,
    ready,
    solution,
)
from course_utils.draw.closed_form import coefficient_table
from course_utils.lessons.l03_closed_form import figures
from course_utils.maths.curves import polynomial, rms_error

x, t = datasets.bishop()
grid = np.linspace(0, 1, 200)

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## Partial derivatives

For a flat line, $E$ was a parabola in $w_0$, and its lowest point was where its slope was zero. A tilted line has two coefficients, so $E$ has two slopes. The **partial derivative** $\partial E / \partial w_0$ is the slope of $E$ when you change $w_0$ and hold $w_1$ fixed, and likewise for $w_1$. Together they make a vector, the **gradient**.

The figure shows them as two bars. A bar below zero says that raising that coefficient would lower $E$.

**Predict.** You will bring the first bar to zero with $w_0$, and then the second with $w_1$. Will the first stay where you put it?
"""

# %% site={"w₀": "0 to 1 by 0.02", "w₁": "-1.5 to 0 by 0.06"}
explore.balance()

# %% [markdown]
r"""
Keep going until the text under the figure says that both derivatives are close to zero. You have then found the best line.

<details><summary><b>Compare with your prediction</b></summary>

Each slider changes both derivatives, so the first does not stay at zero. You go back and forth, slowly approaching $w_0 = 0.82$ and $w_1 = -1.27$.

</details>

Notice *how* the bars move: steadily, by the same amount for every step of a slider. The derivatives are linear in the coefficients. "Both derivatives are zero" is therefore a pair of linear equations, and those can be solved directly.

Why linear? The prediction is linear in $\mathbf{w}$, so its square, and with it $E$, is quadratic in $\mathbf{w}$. The derivative of a quadratic is linear. The rest of the derivation only writes this out.

## The gradient

Start from the error, with the residuals $r_n$ spelled out:

$$E(\mathbf{w}) = \frac12 \sum_{n=1}^{N} r_n^2, \qquad r_n = \sum_{j=0}^{M} w_j x_n^j - t_n .$$

Pick one coefficient, $w_i$. The derivative of a sum is the sum of the derivatives, and by the chain rule each $\tfrac12 r_n^2$ gives $r_n$ times the derivative of $r_n$:

$$\frac{\partial E}{\partial w_i} = \sum_{n=1}^{N} r_n \, \frac{\partial r_n}{\partial w_i} .$$

In $r_n = w_0 + w_1 x_n + \dots + w_M x_n^M - t_n$, just one term contains $w_i$, namely $w_i x_n^i$. The data are constants here, so its derivative is $x_n^i$, and

$$\frac{\partial E}{\partial w_i} = \sum_{n=1}^{N} r_n \, x_n^i , \qquad i = 0, 1, \dots, M .$$

For a line, $i = 0$ and $i = 1$ give the two bars of the figure, $\sum r_n$ and $\sum r_n x_n$. Think of the line as a rod, tied to each point by one of lesson 02's springs. The first sum measures the net pull on the rod, up or down. The second weights each pull by its distance along the rod, so it measures the net twist. The best line is where the rod comes to rest, with neither.

### Exercise: `error_gradient` (2 points)

Return all $M + 1$ partial derivatives of $E$, starting with $\partial E / \partial w_0$. You can call `polynomial(x, w)` for the predictions.
"""


# %%
def error_gradient(x, t, w):
    """x and t have shape (N,), and w has shape (M+1,). Return the gradient, of shape (M+1,)."""
    return ...


# %%
check("error_gradient", error_gradient)

# %% [markdown]
r"""
## The normal equations

At the lowest point every partial derivative is zero. Put the residual back in:

$$\sum_{n=1}^{N} \Big( \sum_{j=0}^{M} w_j x_n^j - t_n \Big) x_n^i = 0 .$$

Multiply out, using $x_n^j x_n^i = x_n^{i+j}$, and take the targets to the right-hand side:

$$\sum_{n=1}^{N} \sum_{j=0}^{M} w_j x_n^{i+j} = \sum_{n=1}^{N} t_n x_n^i .$$

The double sum adds up a table of numbers, and we may add it by rows or by columns. Swap the order. Then $w_j$, which does not depend on $n$, comes out of the inner sum:

$$\sum_{j=0}^{M} w_j \sum_{n=1}^{N} x_n^{i+j} = \sum_{n=1}^{N} t_n x_n^i , \qquad i = 0, 1, \dots, M .$$

These are the **normal equations**. They look worse than they are. Every sum over $n$ is a plain number that you can work out from the data, which leaves $M + 1$ linear equations in $M + 1$ unknowns. We write their solution as $\mathbf{w}^\star$. For a line, with $i = 0$ and then $i = 1$:

$$\begin{aligned} w_0 \, N + w_1 \sum x_n &= \sum t_n , \\ w_0 \sum x_n + w_1 \sum x_n^2 &= \sum t_n x_n . \end{aligned}$$

### Exercise: `line_by_hand` (2 points)

With pencil and paper, find the best line through lesson 02's three points, $(0, 1)$, $(1, 1)$ and $(2, 6)$. Give `w0, w1` with a comma between them, as fractions or to two decimal places.
"""

# %%
line_by_hand = ...

# %%
check("line_by_hand", line_by_hand)

# %% [markdown]
r"""
## The design matrix

Nobody wants to do that for a cubic. Put the powers in a table, with a row for each data point and a column for each power. It is called the **design matrix**, $\Phi$ (phi):

$$\Phi = \begin{pmatrix} 1 & x_1 & x_1^2 & \cdots & x_1^M \\ 1 & x_2 & x_2^2 & \cdots & x_2^M \\ \vdots & \vdots & \vdots & & \vdots \\ 1 & x_N & x_N^2 & \cdots & x_N^M \end{pmatrix}, \qquad \Phi_{nj} = x_n^j .$$

Row $n$ times $\mathbf{w}$ is $\sum_j w_j x_n^j$, the prediction at $x_n$. So $\Phi\mathbf{w}$ is all the predictions, and $\Phi\mathbf{w} - \mathbf{t}$ is all the residuals.

### Exercise: `design_matrix` (2 points)

Build $\Phi$. For the inputs 2 and 3 with $M = 2$, its rows are $(1, 2, 4)$ and $(1, 3, 9)$.
"""


# %%
def design_matrix(x, M):
    """x has shape (N,). Return Phi, of shape (N, M+1), with the lowest power first."""
    return ...


# %%
check("design_matrix", design_matrix)

# %% [markdown]
r"""
Multiply two vectors entry by entry and add up, and you have their **dot product**, $\mathbf{a}^\top\mathbf{b}$. Every sum in the normal equations is one of these: column $i$ of $\Phi$ with column $j$, or column $i$ with $\mathbf{t}$. The transpose $\Phi^\top$ has those columns as its rows, so a matrix product works them all out at once:

$$(\Phi^\top \Phi)_{ij} = \sum_{n} \Phi_{ni} \Phi_{nj} = \sum_{n} x_n^{i+j} , \qquad (\Phi^\top \mathbf{t})_i = \sum_{n} \Phi_{ni} t_n = \sum_{n} t_n x_n^i .$$

All $M + 1$ equations become one:

$$\boxed{\;\Phi^\top \Phi \, \mathbf{w}^\star = \Phi^\top \mathbf{t}\;}$$

The gradient can be shortened in the same way. Its entry $\sum_n r_n x_n^i$ is the dot product of column $i$ with the vector of residuals $\mathbf{r}$, so the whole gradient is $\Phi^\top\mathbf{r} = \Phi^\top(\Phi\mathbf{w} - \mathbf{t})$. The box says that this is zero.

Check the shapes. $\Phi^\top\Phi$ is $(M+1) \times (M+1)$, however many points there are. For a cubic, a million readings reduce to four equations.

**Solve, never invert.** Books go one step further and write $\mathbf{w}^\star = (\Phi^\top\Phi)^{-1}\Phi^\top\mathbf{t}$. That is good notation and a poor program. Finding an inverse means solving the system once for every column, and multiplying by it adds rounding errors of its own. `np.linalg.solve(A, b)` finds the $\mathbf{w}$ with $A\mathbf{w} = \mathbf{b}$ directly, by the same elimination that you did by hand. In NumPy the transpose is `A.T` and the matrix product is `@`.

### Exercise: `least_squares` (3 points)

Fit the polynomial of order `M`: build $\Phi$ with your `design_matrix`, and solve the boxed equation.
"""


# %%
def least_squares(x, t, M):
    """x and t have shape (N,). Return w*, of shape (M+1,), with the lowest power first."""
    return ...


# %%
check("least_squares", least_squares)

# %% [markdown]
r"""
Here is your solver on the problem that the sliders could not manage, checked by your gradient. At the best cubic all four partial derivatives should be zero.
"""

# %%
if yours := ready(least_squares=least_squares, error_gradient=error_gradient):
    w = yours.least_squares(x, t, 3)
    print("w*       =", *(f"{value:z7.2f}" for value in w))
    print("gradient =", *(f"{value:z7.2f}" for value in yours.error_gradient(x, t, w)))

    figures.best_cubic(x, t, grid, polynomial(grid, w))

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Least squares as a projection

Why are the equations called "normal"? The name has nothing to do with the normal distribution. In geometry *normal* means *perpendicular*, and there is a right angle hidden in these equations. To see it, take the smallest problem there is: two data points and a flat line.

The left panel shows it as usual. The right panel shows the two targets as *one* point, $\mathbf{t} = (t_1, t_2)$. The two predictions are one point too, $\mathbf{y} = (w_0, w_0)$, which can only slide along the diagonal. By Pythagoras the distance between them is $\sqrt{r_1^2 + r_2^2} = \sqrt{2E}$.

Slide $w_0$ until the grey segment is as short as it gets, and read the angle at which it meets the diagonal. Drag the blue point on the right somewhere else, and do it again.
"""

# %% site={"w₀": "0 to 4 by 0.1", "drag": {"name": "targets at", "to": [[3, 2], [0.6, 2], [3.6, 0.4], [2.4, 3.8], [1, 1]]}}
explore.projection()

# %% [markdown]
r"""
The shortest way from a point to a line meets it at 90°. The best $\mathbf{y}$ is the **projection** of $\mathbf{t}$ onto the line.

Now add a third data point and let the line tilt. The targets become one point in three dimensions. The predictions are

$$\mathbf{y} = \Phi\mathbf{w} = w_0 \begin{pmatrix} 1 \\ 1 \\ 1 \end{pmatrix} + w_1 \begin{pmatrix} x_1 \\ x_2 \\ x_3 \end{pmatrix} ,$$

a mixture of the two columns of $\Phi$, and as the coefficients vary they sweep out a plane. Picture that plane as the floor, and $\mathbf{t}$ as a lamp hanging above it. The nearest spot on the floor is straight below the lamp. There the residual vector $\mathbf{r}$ is perpendicular to every direction in the floor, and so to both columns.

Perpendicular vectors have a dot product of zero, so this says $\Phi^\top\mathbf{r} = \mathbf{0}$. We have the normal equations again, with no calculus. Ten points and a cubic need ten dimensions and a floor of four, which nobody can picture, but the argument is the same.

## Uniqueness: is it the minimum, and the only one?

A zero gradient could also mark a maximum. So move away from $\mathbf{w}^\star$ by any step $\mathbf{v}$. The residuals change from $\mathbf{r}$ to $\mathbf{r} + \Phi\mathbf{v}$. Write $\|\mathbf{r}\|$ for a vector's length, or **norm**, so that $\|\mathbf{r}\|^2$ is the sum of the squares of its entries and $E = \frac12\|\mathbf{r}\|^2$. Apply $(a + b)^2 = a^2 + 2ab + b^2$ to each entry, and add up:

$$E(\mathbf{w}^\star + \mathbf{v}) = \tfrac12 \|\mathbf{r} + \Phi\mathbf{v}\|^2 = \tfrac12 \|\mathbf{r}\|^2 + (\Phi\mathbf{v})^\top \mathbf{r} + \tfrac12 \|\Phi\mathbf{v}\|^2 .$$

The first term is $E(\mathbf{w}^\star)$. The middle one is $\mathbf{v}^\top\Phi^\top\mathbf{r}$, which is zero because $\Phi^\top\mathbf{r} = \mathbf{0}$. The last is a sum of squares and cannot be negative. No step lowers $E$, so $\mathbf{w}^\star$ is a minimum.

A step can leave $E$ unchanged, though, if $\Phi\mathbf{v} = \mathbf{0}$: that is, if the polynomial with coefficients $\mathbf{v}$ is zero at every input. A polynomial of order $M$ has at most $M$ roots, unless all its coefficients are zero. So with **at least $M + 1$ distinct inputs** every step raises $E$, and the best curve is unique. With fewer there are infinitely many. Below, order 2 is fitted to only two inputs, 0.2 and 0.8. The parabola $(x - 0.2)(x - 0.8)$ is zero at both, so any multiple of it can be added to a fit without changing a residual.
"""

# %%
two_x, two_t = np.array([0.2, 0.8]), np.array([0.5, -0.5])
line = polynomial(grid, [5 / 6, -5 / 3])
parabola = (grid - 0.2) * (grid - 0.8)

figures.equally_good_fits(two_x, two_t, grid, line, [line + c * parabola for c in [-8, -4, 4, 8]])

# %% [markdown]
r"""
### Question: `enough_inputs` (1 point)

You hang loads of 1, 2 and 3 kg on a spring and measure its length, ten times for each load. You fit a cubic to the thirty noisy readings. What do you find?

- **a.** One best cubic, since thirty readings are plenty for four coefficients.
- **b.** No best cubic, since the readings at each load disagree.
- **c.** Many best cubics, which disagree about a load of 4 kg.
- **d.** Many best cubics, which all make the same predictions.
"""

# %%
enough_inputs = ...

# %%
check("enough_inputs", enough_inputs)

# %% [markdown]
r"""
## Underfitting and overfitting

From here on, the course's `fit_polynomial(x, t, M)` does this job. It finds the same $\mathbf{w}^\star$ as your function, by a route that loses fewer digits at high orders ([lesson 14](14_arithmetic.ipynb) explains it), and it refuses when the answer is not unique. The result has the coefficients in `.w`, and a `.predict` method.

Here are orders 0, 1, 3 and 9. Order 9 has ten coefficients for ten points.

**Predict.** A fit's $E_\text{RMS}$ on its own points is its **training error**. What will that be for order 9?
"""

# %%
coefficients = {M: fit_polynomial(x, t, M).w for M in [0, 1, 3, 9]}

figures.four_orders(x, t, coefficients)

# %%
coefficient_table(coefficients)

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Order 9 has no training error at all. But look at how it does that. The targets all lie between $-1$ and about 1, and it reaches them with coefficients of up to a million, which almost cancel at the ten inputs and leave large swings in between. It has fitted the noise.

</details>

The table of coefficients is table 1.1 of Bishop's book. (The last column differs from his by up to 0.13, because the published targets are rounded.)

Orders 0 and 1 are too stiff to follow the wave, which is called **underfitting**. A curve that fits the noise, as the memoriser did, is **overfitting**. A curve that passes through every point is said to **interpolate** them.

Large coefficients do not prove overfitting. Order 9 fitted to a thousand points follows the sine closely, and still has coefficients in the thousands. The real test is the error on new points.

## Training error and test error

Is a higher order better? The memoriser showed that the training error cannot tell us. The fair measure is the **test error**: $E_\text{RMS}$ on points that played no part in the fit. Since we know the formula behind these data, we can make a thousand of them.

### Exercise: `train_and_test_error` (2 points)

Fit order `M` to the training set `x, t`, with your `least_squares` or with `fit_polynomial(x, t, M).w`. Return the curve's $E_\text{RMS}$ on the training set and on the test set.
"""


# %%
def train_and_test_error(x, t, x_test, t_test, M):
    """The two sets may differ in size. Return two numbers: training error, test error."""
    return ...


# %%
check("train_and_test_error", train_and_test_error)

# %%
x_test, t_test = datasets.sine(N=1000, seed=11, spacing="random")

if yours := ready(train_and_test_error=train_and_test_error):
    errors = np.array([yours.train_and_test_error(x, t, x_test, t_test, M) for M in range(10)])
    figures.errors_by_order(training=errors[:, 0], test=errors[:, 1], noise=0.3)

# %% [markdown]
r"""
Your two curves should separate. The test error drops to 0.38 at order 3, stays near there up to order 8, and jumps to 1.26 at order 9, which is worse than the flat line. From order 3 on, the training error is 0.19 or less, although the true sine itself misses these ten points by 0.29. A curve can beat the truth only by fitting some of the noise. So even for a good fit, the training error tends to be too optimistic.

You met the next figure in lesson 00. It draws the same two errors for a different sample, and each time you move something it solves the least-squares problem for all ten orders.

**Predict.** Guess each result, and then try it.

1. At $M = 9$, turn the **noise** down to 0. Is order 9 still worse than order 3?
2. Put the noise back to 0.3. Press **New sample** several times at $M = 9$, and then at $M = 3$. Which curve can you recognise from one sample to the next?
3. At $M = 9$, raise **N** to 100.
4. At $M = 9$, lower **N** to 5, so that there are more coefficients than points.
"""

# %% site={"noise": "0, 0.1, 0.5, 0.8", "N": "5, 15, 30, 100", "New sample": 5}
explore.curve_fit(M=9)

# %% [markdown]
r"""
Experiments 1 to 3 keep the order fixed and change the data. They separate three possible causes of the trouble: the family of curves, the noise, and the number of points.

<details><summary><b>Compare with your prediction</b></summary>

Without noise, order 9 is almost perfect and beats the cubic. There is nothing wrong with the family: it contains an excellent copy of the sine. The trouble is that ten noisy points cannot pick that copy out. Each sample picks a wildly different curve, while the cubic hardly changes. With a hundred points order 9 stops swinging, and both its errors come close to the noise floor. So "too flexible" always means too flexible *for this much data, with this much noise*.

At $N = 5$ the curve passes through every point, and is surprisingly smooth.

</details>

With more coefficients than points, infinitely many curves fit equally well, and the figure has to choose one. It shows the one with the smallest $\|\mathbf{w}\|$, the **minimum-norm** solution. Preferring small coefficients is the idea behind [lesson 08](08_regularisation.ipynb).

**Predict.** Were these samples just luck? The next cell draws 500 more. In how many will order 3 have a lower test error than order 9?
"""

# %%
cubic_wins = 0
for seed in range(500):
    x_new, t_new = datasets.sine(N=10, noise=0.3, seed=seed)
    cubic = fit_polynomial(x_new, t_new, 3).w
    ninth = fit_polynomial(x_new, t_new, 9).w
    if rms_error(x_test, t_test, cubic) < rms_error(x_test, t_test, ninth):
        cubic_wins += 1
print(f"order 3 has the lower test error in {cubic_wins} of 500 samples")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Order 9 wins on the training set every time, and on the test set less than one time in a hundred.

</details>

### Question: `raising_the_order` (2 points)

You refit the same training set with the order raised by one. Which of these are guaranteed, whatever the data? Give every letter that applies<notebook>, as in `"bc"`</notebook>.

- **a.** The training error does not rise.
- **b.** The test error does not rise.
- **c.** The old coefficients keep their values.
- **d.** The residuals still add up to zero.
"""

# %%
raising_the_order = ...

# %%
check("raising_the_order", raising_the_order)

# %% [markdown]
r"""
## What you have learned

Because the model is linear in $\mathbf{w}$, the error is quadratic and its gradient is linear. Setting the gradient to zero gives $\Phi^\top\Phi\,\mathbf{w}^\star = \Phi^\top\mathbf{t}$, which projects the targets onto what the model can predict, and has one solution once there are $M + 1$ distinct inputs. For a given order, fitting is finished.

Choosing the order is not. We could see that order 9 was a poor choice only because we could make a thousand test points at no cost. Real data come with no dashed line, and the points that you care about may not have happened yet. In [lesson 04](04_sea_ice.ipynb) it is 2012, you have 34 years of Arctic sea ice, and you must choose between a line and a parabola.

## Key formulas

| name | formula |
|---|---|
| design matrix | $\Phi_{nj} = x_n^j$ |
| vector of residuals | $\mathbf{r} = \Phi\mathbf{w} - \mathbf{t}$ |
| gradient of $E$ | $\Phi^\top\mathbf{r}$, with entries $\partial E / \partial w_i = \sum_n r_n x_n^i$ |
| normal equations | $\Phi^\top\Phi\,\mathbf{w}^\star = \Phi^\top\mathbf{t}$ |
| the same, as a right angle (orthogonality) | $\Phi^\top\mathbf{r} = \mathbf{0}$ |

**Read more.** Bishop, *Pattern Recognition and Machine Learning* (2006), section 1.1, has the four fits and the table. Sargur Srihari's lecture *Polynomial Curve Fitting* and Eric Eaton's *Linear Regression* each reach the closed form, in their two notations. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(3)

# %%
progress(3)
