# %% [markdown]
r"""
# 14 · When the arithmetic fails

Can a forecast of Arctic sea ice depend on which year you call zero?

Algebra says no. A polynomial in the year is also a polynomial of the same order in (year − 2002). So both fits choose from the same curves, and they must choose the same one. But your computer can give two different curves, with no warning. This lesson finds out why.

**In this lesson you will learn to:**

- explain how rounding and cancellation lose digits
- estimate from the condition number how many digits of a fit are correct
- solve least squares by the QR factorisation and by the singular value decomposition
- say which fit a solver returns when there are more coefficients than points

*Two sittings of about 50 minutes, of which the last 15 are "Going further". You need the normal equations of [lesson 03](03_closed_form.ipynb), the sea ice of [04](04_sea_ice.ipynb), the eigenvalues of [06](06_cost_surface.ipynb) and the ridge penalty of [08](08_regularisation.ipynb). You need none of their optional parts.*
"""

# %%
from fractions import Fraction

import numpy as np
from numpy.polynomial.legendre import legvander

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
from course_utils.lessons.l14_arithmetic import figures
from course_utils.maths import conditioning
from course_utils.maths.curves import design_matrix, rms
from course_utils.maths.exact import correct_digits, exact_polynomial

years, extent = datasets.sea_ice()[["year", "extent"]].to_numpy(float).T

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## One fit, computed in three ways

We call the years 1979 to 2025, used as they are, **raw** years. The explorer computes the same least-squares polynomial in three ways:

- by the normal equations, with the years counted from 2002;
- by the same code, with raw years;
- by NumPy's own least-squares function, `np.linalg.lstsq`, with raw years.

**Predict.** At $M = 2$ the three curves are the same. Guess the lowest order at which they differ, then raise $M$.
"""

# %%
explore.two_calendars()

# %% [markdown]
r"""
To tell which curve is right, read the training errors under the figure. The true least-squares fit has the lowest training error of any polynomial of its order.

<details><summary><b>Compare with your prediction</b></summary>

`lstsq` goes wrong at $M = 3$, and the normal equations with raw years go wrong one or two orders later. From then on, the fit with years counted from 2002 has a lower training error than both. The danger is that the wrong curves look reasonable.

</details>

The last digits of a matrix calculation depend on the processor. So your wrong answers may differ a little from ours, but the pattern will be the same.

## Floating-point numbers and cancellation

NumPy stores numbers in **floating point**, which is scientific notation in base 2. The usual kind, float64, keeps 53 binary digits, or about 16 decimal digits. The result of every operation is rounded to that length. Python's `Fraction` never rounds, so it can show what is really stored.
"""

# %%
print("0.1 is stored as", Fraction(0.1))
print("0.1 + 0.2 =", 0.1 + 0.2)
for size in [1.0, 2025.0, 2025.0**5]:
    print(f"the gap from {size:.4g} to the next float is {np.spacing(size):.2g}")

# %% [markdown]
r"""
The gap after 1, about $2 \times 10^{-16}$, is called **machine epsilon**. The gaps grow in proportion to the numbers, so one rounding makes only a tiny *relative* error. The sea ice is recorded to three digits. How could the sixteenth digit matter?

It matters when you subtract. If two numbers agree in their first digits, their difference is made of their last digits, and those contain the rounding errors. This loss is called **cancellation**. Here is the variance of three clock readings, by two formulas that are equal in algebra.
"""

# %%
a, b, c = 1_000_000_001.0, 1_000_000_002.0, 1_000_000_003.0
mean = (a + b + c) / 3
print("mean square minus squared mean:", (a * a + b * b + c * c) / 3 - mean * mean)
print("mean squared deviation:        ", ((a - mean) ** 2 + (b - mean) ** 2 + (c - mean) ** 2) / 3)

# %% [markdown]
r"""
The true answer is $2/3$. The squares are near $10^{18}$, where floats are 128 apart. So the first formula had rounded the answer away before it subtracted. The second formula subtracts the mean first, and squares only small numbers.

### Exercise: `three_digit_variance` (1 point)

A calculator rounds the result of every operation to three significant digits. By hand, find what it gives for the variance of 36 and 40 by the first formula: $(36^2 + 40^2)/2 - \big((36 + 40)/2\big)^2$.
"""

# %%
three_digit_variance = ...

# %%
check("three_digit_variance", three_digit_variance)

# %% [markdown]
r"""
## Singular values and the condition number

Solve $w_0 + w_1 = 2$ together with $w_0 + 1.001\,w_1 = 2.001$, and you get $\mathbf{w} = (1, 1)$. Change 2.001 to 2.002, and you get $(0, 2)$. A change in the fourth digit of the data has changed the first digit of the answer, with no computer involved. The two columns, $(1, 1)$ and $(1, 1.001)$, are very alike. So using more of one and less of the other hardly changes the left-hand sides.

To measure this effect, we use a fact from linear algebra. Every matrix has a **singular value decomposition**, or SVD:

$$\Phi = U S V^\top, \qquad\text{which says that}\qquad \Phi\,\mathbf{v}_i = s_i\,\mathbf{u}_i .$$

- The columns $\mathbf{v}_i$ of $V$ are perpendicular unit vectors. They are directions in which the coefficients can move.
- The columns $\mathbf{u}_i$ of $U$ are also perpendicular unit vectors. They are directions in which the predictions can move.
- $S$ is diagonal, and holds the **singular values** $s_i$, which are never negative.

Move the coefficients one unit along $\mathbf{v}_i$, and the predictions move $s_i$ units along $\mathbf{u}_i$.

You can check both directions for our two equations by hand. Add $(1, 1)$ to $\mathbf{w}$. The left-hand sides move by $(2, 2.001)$, which is twice as far, so $s_1 \approx 2$. Now add $(-1.0005, 1)$ instead. They move by only $(-0.0005, 0.0005)$, so $s_2 \approx 0.0005$.

Fitting goes the other way, from targets to coefficients, so it *divides* by $s_i$. In the worst case, the targets lie along the direction with the largest $s_i$, and their error lies along the direction with the smallest. Then the answer is divided by $s_\text{max}$, and its error by $s_\text{min}$. So the relative error is multiplied by the **condition number** of $\Phi$:

$$\kappa = \frac{s_\text{max}}{s_\text{min}} .$$

Our two equations have $\kappa \approx 2/0.0005 = 4000$. Each factor of 10 in $\kappa$ moves an error one digit to the left. Rounding makes errors in the sixteenth digit, so expect about $16 - \log_{10}\kappa$ correct digits. A problem with a large $\kappa$ is **ill-conditioned**.

Nearly dependent columns magnify the noise in the data, just as they magnify rounding errors. Statisticians call that collinearity, and [lesson 18](18_diagnostics.ipynb) measures it. A better solver can reduce the effect of rounding, but not the effect of noise.

Part of a large $\kappa$ can come from units alone, such as a column in millimetres beside one in kilometres. That part usually does little harm, because rounding errors are relative. So a better guide is the **scaled** condition number, found after giving every column the same length.

### Exercise: `scaled_condition` (2 points)

Divide each column of `Phi` by its length (the root of its sum of squares, with no centring), and return $\kappa$ of the result. `np.linalg.svd(A, compute_uv=False)` gives the singular values of `A`.
"""


# %%
def scaled_condition(Phi):
    """Phi has shape (N, K), with N > K. Return one number."""
    return ...


# %%
check("scaled_condition", scaled_condition)

# %% [markdown]
r"""
### The condition number of the normal equations

Lesson 03 solved $\Phi^\top\Phi\,\mathbf{w} = \Phi^\top\mathbf{t}$. Substitute the SVD into the matrix on the left. The columns of $U$ are perpendicular unit vectors, so $U^\top U = I$, and

$$\Phi^\top\Phi = V S\,U^\top U\,S V^\top = V S^2 V^\top .$$

The singular values of this matrix are $s_i^2$, so its condition number is $\kappa^2$.

You met this square in lesson 06. The $\mathbf{v}_i$ are the axes of the cost's elliptical contours, and the curvatures along them are proportional to $s_i^2$. The number that we called $\kappa$ there belonged to the Hessian, and is $\kappa^2$ here. Along a direction with very little curvature, many different coefficients fit almost equally well. Rounding errors then decide which of them you get.

The digits are lost as soon as $\Phi^\top\Phi$ is rounded. Take two columns that differ in their ninth decimal place:
"""

# %%
Phi = np.array([[1, 1], [1e-9, 0], [0, 1e-9]])
print((Phi.T @ Phi).tolist())

# %% [markdown]
r"""
Each diagonal entry should be $1 + 10^{-18}$, which rounds to 1. The stored matrix has two identical columns, and no solver can recover the difference from it.

### Question: `digits_to_expect` (1 point)

A design matrix has a scaled condition number of $10^6$. You solve its normal equations in float64. Roughly how many correct digits should you expect?

- **a.** About 4.
- **b.** About 10.
- **c.** About 12.
- **d.** All 16.
"""

# %%
digits_to_expect = ...

# %%
check("digits_to_expect", digits_to_expect)

# %% [markdown]
r"""
## Least squares by the QR factorisation

There are two standard ways to fit without forming $\Phi^\top\Phi$. The first replaces the columns of $\Phi$ by perpendicular ones.

Go through the columns in order. From each, subtract its projections on the earlier ones, and scale what is left to length 1. The new columns form a matrix $Q$ with $Q^\top Q = I$. Old column $j$ is a combination of new columns 1 to $j$. So $\Phi = QR$, where $R$ is square and **upper triangular**: all its entries below the diagonal are zero. This is the **QR factorisation**. (Libraries compute it by other steps, which make smaller rounding errors.)

Substitute it into the normal equations:

$$R^\top Q^\top Q R\,\mathbf{w} = R^\top Q^\top\mathbf{t}
\quad\Longrightarrow\quad R^\top R\,\mathbf{w} = R^\top Q^\top\mathbf{t}
\quad\Longrightarrow\quad R\,\mathbf{w} = Q^\top\mathbf{t} .$$

The last step cancels $R^\top$, which is invertible when the columns of $\Phi$ are linearly independent. Multiplying a vector by $Q$ does not change its length. So $R$ stretches every vector as much as $\Phi$ does, and has the same $\kappa$. We removed the square by algebra, before anything was rounded.

The equations that remain are easy. The last one contains only the last coefficient, the one above it contains one more, and so on. Solving them from the bottom up is called **back substitution**.

### Exercise: `qr_solution` (2 points)

`Q, R = np.linalg.qr(Phi)` computes the factors. Return the coefficients. Do not form $R^\top R$, because one of the test inputs has $\kappa$ near $10^8$.
"""


# %%
def qr_solution(Q, R, t):
    """Q has shape (N, K), R has shape (K, K) and t has shape (N,). Return w, of shape (K,)."""
    return ...


# %%
check("qr_solution", qr_solution)

# %% [markdown]
r"""
To measure a method's accuracy we need the true answer. Every float is a fraction, so `exact_polynomial` can solve the normal equations in fractions. That is slow, but it rounds nothing. A relative error of $10^{-d}$ counts as $d$ **correct digits**, and `correct_digits` reports the worst coefficient. Does your $\kappa$ predict the accuracy of your solver?
"""

# %%
if yours := ready(scaled_condition=scaled_condition, qr_solution=qr_solution):
    orders, predicted, measured = range(1, 7), [], []
    for M in orders:
        Phi = design_matrix(years, M)
        w = yours.qr_solution(*np.linalg.qr(Phi), extent)
        measured.append(correct_digits(w, exact_polynomial(years, extent, M)))
        predicted.append(16 - np.log10(yours.scaled_condition(Phi)))
    figures.predicted_digits(orders, predicted, measured)

# %% [markdown]
r"""
## Least squares by the SVD

The second way uses the SVD itself. The predictions can move only along the $\mathbf{u}_i$, and the component of the targets along $\mathbf{u}_i$ is $\mathbf{u}_i^\top\mathbf{t}$. To match that component, the coefficients must move $1/s_i$ times as far along $\mathbf{v}_i$. Add up these moves:

$$\mathbf{w}^\star = \sum_i \frac{\mathbf{u}_i^\top\mathbf{t}}{s_i}\,\mathbf{v}_i .$$

A tiny $s_i$ may be only rounding error, and dividing by it would make its term far larger than all the others. So it is usual to leave out the terms whose $s_i$ is below some **cutoff** times the largest.

### Exercise: `svd_solution` (3 points)

Add up the terms with $s_i > \text{cutoff} \times s_\text{max}$. Start from `U, s, Vt = np.linalg.svd(Phi, full_matrices=False)`, whose third result is $V^\top$.
"""


# %%
def svd_solution(Phi, t, cutoff):
    """Phi has shape (N, K), where K may exceed N, and t has shape (N,). Return w, of shape (K,)."""
    return ...


# %%
check("svd_solution", svd_solution)

# %% [markdown]
r"""
This is what `lstsq` does, with a cutoff of about $10^{-14}$ for our 47 rows. It does not scale the columns first, and it gives no warning when it leaves terms out. Its third result, the **rank**, says how many it kept:
"""

# %%
for M in [2, 3, 4]:
    w, _, kept, _ = np.linalg.lstsq(design_matrix(years, M), extent)
    print(f"M = {M}: lstsq kept {kept} of {M + 1} terms")

# %% [markdown]
r"""
This explains the dotted curve in the first explorer. A cubic needs all four terms. With one missing, the coefficients cannot move in one of their four directions, so they cannot reach the best cubic. However high you set $M$, `lstsq` kept only three terms, and its curve stayed almost straight.

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Comparing five methods

The next explorer measures five methods on the sea ice, against the exact fractions. Two of them are new here: NumPy's `Polynomial.fit`, and the course's `fit_polynomial`.

On raw years, the scaled $\kappa$ is about 300 at $M = 1$, and each extra order multiplies it by about 300 again.

**Predict.** At which order will the normal equations have no correct digit left? And QR? Work both out, and then raise $M$ to find out.
"""

# %%
explore.digits_lost()

# %% [markdown]
r"""
Afterwards, change the inputs to the same years rescaled to run from 0 to 1, and then from −1 to 1.

<details><summary><b>Compare with your prediction</b></summary>

On raw years, QR loses about two and a half digits for each order, and has none left near $M = 7$. The normal equations lose digits twice as fast, and have none left at $M = 4$. `lstsq` is as accurate as QR until its cutoff removes a term. The estimate $16 - \log_{10}\kappa$ for QR is right to within a digit or two here. (When the residuals are large, even QR's error can grow like $\kappa^2$.)

</details>

Rescaling the inputs helps more than changing to QR. With inputs from −1 to 1, the normal equations at $M = 8$ are more accurate than QR on raw years at $M = 4$. That is how `Polynomial.fit` works: it first maps $x$ to that interval. It keeps 12 to 14 digits at most of these orders, far more than these data need. It is a good choice for your own work.

The course's `fit_polynomial` also centres and scales $x$. It then solves the normal equations with several times as many digits as float64 has, so it can afford to lose some to $\kappa^2$. The page `docs/fitting.md`, in the course's own folder, goes through its steps.

## Choosing a basis: Legendre polynomials

Why does rescaling help so much? Look at the columns of $\Phi$. Each is a fixed function of the input, such as $x^2$, and is called a **basis function**. The whole set is a **basis**, and the fitted curve is a weighted sum of its functions. Different bases can describe exactly the same curves.

From 1979 to 2025, every power of the year is nearly the same gently sloping line. Powers of the rescaled input $u = (\text{year} - 2002)/23$ differ more, although $u^2$ and $u^4$ are still alike. The **Legendre polynomials** $1,\ u,\ (3u^2 - 1)/2, \dots$ differ most. They form an **orthogonal basis**: the product of any two different ones averages to zero over −1 to 1. So on many evenly spread inputs, their columns are nearly perpendicular.
"""

# %%
u = (years - 2002) / 23
bases = {
    "powers of the year": design_matrix(years, 4),
    "powers of u": design_matrix(u, 4),
    "Legendre": legvander(u, 4),
}
figures.basis_columns(years, bases, [conditioning.scaled_condition(Phi) for Phi in bases.values()])

# %% [markdown]
r"""
Each of the three bases describes all the polynomials of order 4. Yet the first condition number is about $10^{10}$ times the last. The data determined the curve well from the start, and we had only chosen a bad way to write it down. ([Lesson 20](20_splines.ipynb) builds other bases, for curves that one polynomial cannot follow.)

### Question: `exact_but_wrong` (1 point)

`fit = fit_polynomial(years, extent, 9)` has 16 correct digits in every coefficient. Yet if you add up $w_j \times 2025^j$ in float64, you miss the extent of 2025 by thousands, while `fit.predict(2025)` is close. Why?

- **a.** The solver has lost digits, as $\kappa$ is so large at this order.
- **b.** Order 9 overfits, so its curve swings wildly near the ends.
- **c.** The terms are huge, and cancel in all the digits they have.
- **d.** The ninth power of 2025 is too large for a float64 to hold.
"""

# %%
exact_but_wrong = ...

# %%
check("exact_but_wrong", exact_but_wrong)

# %% [markdown]
r"""
## The minimum-norm solution

So far the data have determined every coefficient. With $M + 1 > N$ they cannot. There are then directions in which $\mathbf{w}$ can move without changing any training prediction. Together these directions are called the **null space** of $\Phi$. Infinitely many polynomials pass through all the points.

The SVD sum still gives one answer. It uses only the $N$ directions $\mathbf{v}_i$ that do move the predictions, and the null space is perpendicular to those. By Pythagoras, adding a vector from the null space can only make $\mathbf{w}$ longer. So the sum is the shortest $\mathbf{w}$ that fits, the **minimum-norm** solution. Ridge regression approaches the same solution as $\lambda \to 0$, if it penalises every coefficient.

But the length of $\mathbf{w}$ depends on the basis. Fit a line to the single point $(x, t) = (1, 2)$.

- With $y = w_0 + w_1 x$, we need $w_0 + w_1 = 2$. The shortest such $\mathbf{w}$ is $(1, 1)$, and the line is $1 + x$.
- With $y = w_0 + w_1 (10x)$, we need $w_0 + 10 w_1 = 2$. The shortest such $\mathbf{w}$ is $(2, 20)/101$, and the line is $0.02 + 1.98x$.

So the basis now changes the curve, even in exact arithmetic.

Take 15 noisy points from the sine, and the Legendre polynomials of $u = 2x - 1$. At $M = 14$ the polynomial must pass through every point, and it overfits badly.

**Predict.** What test error do you expect at $M = 60$, with 61 coefficients for 15 points?
"""

# %%
x, t = datasets.sine(15, seed=1)
x_test, t_test = datasets.sine(1000, seed=10**6, spacing="random")

print(" M  training RMS  test RMS")
for M in [3, 14, 60]:
    Phi, Phi_test = legvander(2 * x - 1, M), legvander(2 * x_test - 1, M)
    w = np.linalg.lstsq(Phi, t)[0]  # the minimum-norm solution, if several fit equally well
    print(f"{M:2}{rms(Phi @ w - t):14.2f}{rms(Phi_test @ w - t_test):10.2f}")

# %% [markdown]
r"""
Compare the last two rows. Both of those fits pass through all 15 points, so the training error cannot tell them apart.

<details><summary><b>Compare with your prediction</b></summary>

With four times as many coefficients, the test error is *eight times smaller*.

</details>

To see how that happens, move $M$ from 0 to 60 in the explorer, and watch both panels.

**Predict.** Plain powers of $u$ describe exactly the same polynomials. What will their test error be at $M = 60$? Decide, and then try each basis.
"""

# %%
explore.double_descent()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

With plain powers, the test error does not come down again: there is no second descent at all.

</details>

### Double descent

With Legendre polynomials, the test error first falls. It rises to a peak near $M = 14$, where there are as many coefficients as points, and then it falls again. This is called **double descent**.

At $M = 14$ there is no choice: exactly one polynomial fits, however far it swings between the points. At higher orders many polynomials fit, and the one with the shortest $\mathbf{w}$ swings less. High-order Legendre polynomials are small over most of the interval, so drawing the sine's shape with them would take large coefficients. The shortest $\mathbf{w}$ therefore draws the sine with the low orders. It uses the high orders only for small, quick changes that reach each noisy point.

The basis *Legendre, equal sizes* rescales all the polynomials to the same typical size, which removes that preference for low orders. By $M = 60$, its curve falls back towards zero between the points. In every basis, the cubic is still better than $M = 60$. These results are not special to our sample: each comparison at $M = 60$ also held in at least 95 of 100 other samples.

### Question: `rescaled_column` (1 point)

At $M = 60$ you multiply the Legendre column of order 40 by 1000, and leave the other columns as they are. You find the minimum-norm fit again. What happens to the curve?

- **a.** Nothing, as that coefficient shrinks by the same factor.
- **b.** It has less of that polynomial in it than it had before.
- **c.** It has more of that polynomial in it than it had before.
- **d.** It no longer passes through all of the training points.
"""

# %%
rescaled_column = ...

# %%
check("rescaled_column", rescaled_column)

# %% [markdown]
r"""
## Going further: iterative refinement

A nearly right $\mathbf{w}$ can be improved. The gradient of $E$ at $\mathbf{w}$ is $\mathbf{g} = \Phi^\top\Phi\,\mathbf{w} - \Phi^\top\mathbf{t}$. The normal equations say that $\Phi^\top\mathbf{t} = \Phi^\top\Phi\,\mathbf{w}^\star$, and the QR factorisation says that $\Phi^\top\Phi = R^\top R$. So

$$\mathbf{g} = R^\top R\,(\mathbf{w} - \mathbf{w}^\star) .$$

If you solve $R^\top R\,\mathbf{d} = \mathbf{g}$, then $\mathbf{d}$ is the error in $\mathbf{w}$. Rounding leaves $\mathbf{d}$ with only a few correct digits. But a few correct digits of the *error* give a few *more* correct digits of the answer. Subtracting $\mathbf{d}$, and repeating, is called **iterative refinement**.

### Exercise: `refinement_step` (2 points)

Return the corrected coefficients. Solve twice, once for each factor. Do not form $R^\top R$, because rounding it would lose the digits again.
"""


# %%
def refinement_step(w, gradient, R):
    """w and gradient have shape (K,). R is upper triangular, (K, K). Return the next w."""
    return ...


# %%
check("refinement_step", refinement_step)

# %% [markdown]
r"""
The QR solution for the cubic on raw years has about 10 correct digits. We refine it in two ways: with $\mathbf{g}$ computed in float64, and with $\mathbf{g}$ computed in fractions. (`as_fractions` turns every entry of an array into a `Fraction`, and `@` then rounds nothing.) Everything else stays in float64.

**Predict.** How many correct digits will each way have after four steps?
"""

# %%
Phi = design_matrix(years, 3)
Q, R = np.linalg.qr(Phi)
exact = exact_polynomial(years, extent, 3)
as_fractions = np.vectorize(Fraction, otypes=[object])

digits = {"float64": [], "fractions": []}
for name, kind in [("float64", np.asarray), ("fractions", as_fractions)]:
    w = conditioning.qr_solution(Q, R, extent)
    for _ in range(5):
        digits[name].append(correct_digits(w, exact))
        gradient = kind(Phi).T @ (kind(Phi) @ kind(w) - kind(extent))
        w = conditioning.refinement_step(w, gradient.astype(float), R)
figures.refinement(digits["float64"], digits["fractions"])

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Near the minimum, $\mathbf{g}$ is a sum of large terms that cancel almost to zero. In float64 the result is mostly rounding error, so the steps gain little or nothing. With an exact gradient, the same inexact $R$ gives all 16 digits in one or two steps. Extra precision is needed in only one place.

</details>

## What you have learned

Why did the year that you call zero matter? Float64 has 16 digits. A good method loses about $\log_{10}\kappa$ of them, and the normal equations lose twice as many. On raw years $\kappa$ is enormous.

So centre and scale the inputs first, solve by QR or the SVD, and predict in the basis that you fitted in. When there are more coefficients than points, the basis also decides which curve you get.

Sixteen correct digits mean only that you have solved the problem that you posed. A polynomial of order 10 is still a bad model of sea ice. And every table so far has come to you already cleaned. What do you do with one that has not? [Lesson 15](15_your_own_data.ipynb) starts from a table of your own.

## Key formulas

| name | formula |
|---|---|
| machine epsilon of float64 | $2^{-52} \approx 2 \times 10^{-16}$ |
| singular value decomposition | $\Phi = U S V^\top$, so $\Phi\,\mathbf{v}_i = s_i\,\mathbf{u}_i$ |
| condition number | $\kappa = s_\text{max} / s_\text{min}$ |
| correct digits to expect | $16 - \log_{10}\kappa$ by QR, and $16 - 2\log_{10}\kappa$ by the normal equations |
| least squares by QR | $\Phi = QR$, and $R\,\mathbf{w} = Q^\top\mathbf{t}$ |
| least squares by the SVD; the minimum-norm solution | $\mathbf{w} = \sum_i (\mathbf{u}_i^\top\mathbf{t} / s_i)\,\mathbf{v}_i$, over the $s_i$ that are kept |
| iterative refinement | solve $R^\top R\,\mathbf{d} = \mathbf{g}$, and replace $\mathbf{w}$ by $\mathbf{w} - \mathbf{d}$ |

**Read more.** *Floating-Point Arithmetic: Issues and Limitations*, in the Python tutorial. The `rcond` argument in NumPy's page on `numpy.linalg.lstsq`. For double descent with Legendre polynomials, Jeff Fessler's demonstration [*Double Descent in LS*](https://jefffessler.github.io/book-la-demo/generated/demos/05/double-descent). The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(14)

# %%
progress(14)
