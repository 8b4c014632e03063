# %% [markdown]
r"""
# 20 · Splines and seasons

In March 1958 Charles Keeling began to measure the carbon dioxide in the air on Mauna Loa, a mountain in Hawaii. Suppose that it is now the end of 1991. You have 34 years of weekly values, and you are asked for the next ten.

The record bends, so a line will not do. It also has a wave in every year. Polynomials can bend as much as you like, and with 1,703 points there seems little danger in ten coefficients. Is there? And what could you use instead?

**In this lesson you will learn to:**

- explain what a polynomial does at the ends of its data;
- build linear, cubic and natural splines, and choose their knots;
- model seasons with sines and cosines;
- control a spline with a roughness penalty;
- validate a scikit-learn pipeline forward in time.

*Three sittings of about 45 minutes, and 20 minutes more for "Going further". You need lessons [03](03_closed_form.ipynb) to [05](05_prostate_cancer.ipynb), ridge regression from [08](08_regularisation.ipynb), and cross-validation from [12](12_model_selection.ipynb). With one input, we return to lesson 03's letters: $x$, $t$, $\mathbf{w}$ and $\Phi$.*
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
from course_utils.lessons.l20_splines import figures, formulas

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## The Keeling curve

The target is the share of CO₂ in the air, in parts per million (ppm). The input $x$ counts years from the start of 1958, so 1992 starts at $x = 34$. We drop the 59 weeks that have no value, and put aside the years from 1992 on.
"""

# %%
weeks = datasets.mauna_loa_co2().dropna()
x_all = (weeks["date"] - np.datetime64("1958-01-01")).dt.days.to_numpy() / 365.25
t_all = weeks["co2"].to_numpy()

past = x_all < 34
x, t, x_test, t_test = x_all[past], t_all[past], x_all[~past], t_all[~past]
figures.record(x, t)

# %% [markdown]
r"""
The slow rise is called the **trend**, and the yearly wave is the **seasonality**. Plants take in CO₂ during the northern summer, and it returns to the air during the winter. We take the trend first.

## Why a polynomial fails at its ends

We fit orders 1, 2, 3 and 9. In lesson 03, order 9 was wild on ten points and calm on a hundred, and here it has 1,703. The values rose by about 15 ppm in the last ten years.

**Predict.** How large do you expect the RMS error of order 9 to be in 1992 to 2001: about 1 ppm, 10, or more?
"""


# %%
def rms(residuals):
    return np.sqrt(np.mean(residuals**2))


fits = {f"order {M}": fit_polynomial(x, t, M) for M in [1, 2, 3, 9]}
print("RMS error  before 1992   1992-2001")
for name, fit in fits.items():
    print(f"{name}{rms(fit.predict(x) - t):15.2f}{rms(fit.predict(x_test) - t_test):12.2f}")
figures.forecasts(x_all, t_all, {name: fit.predict(x_all) for name, fit in fits.items()})

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Inside the data, orders 2, 3 and 9 can hardly be told apart. Outside, order 9 misses by 786 ppm, and before the ten years are over it predicts a negative amount of CO₂. The training error gave no warning.

</details>

**Predict.** An experiment helps to explain those errors. We raise the values of one year in the middle, 1975, by just 1 ppm, and fit order 9 again. Where will the curve change?
"""

# %%
grid = np.linspace(x[0], 44, 400)
raised = t + ((x >= 17) & (x < 18))  # True counts as 1
change = fit_polynomial(x, raised, 9).predict(grid) - fits["order 9"].predict(grid)
figures.response(grid, change, year=1975)

# %% [markdown]
r"""
Note the two vertical scales.

<details><summary><b>Compare with your prediction</b></summary>

The curve changes in every year, and ten years after the data it has moved by 164 ppm.

</details>

There are two reasons for what you saw. First, a polynomial is **global**: each coefficient acts at every $x$. To make a bump at 1975 it must change all its powers, and arrange for them to nearly cancel elsewhere. Second, least squares arranges that only where there are data. Past the last point nothing holds the powers in balance, and the highest one soon takes over.

We want a curve that can bend in one place without using high powers.

## Piecewise linear fits and knots

Join straight pieces end to end. The places where they join are called **knots**, and we write them $\xi_1, \xi_2, \dots$ ("xi"). To allow a corner at $\xi$, add one column, the **hinge**

$$(x - \xi)_+ = \max(x - \xi,\, 0) .$$

It is zero up to the knot, and then rises with slope 1. With $K$ knots the model is

$$y(x, \mathbf{w}) = w_0 + w_1 x + w_2\,(x - \xi_1)_+ + \dots + w_{K+1}\,(x - \xi_K)_+ .$$

Each hinge starts from zero, so the curve has no jumps. And once the knots are fixed, the model is linear in $\mathbf{w}$, so least squares fits it as before.

### Exercise: `hinges_by_hand` (2 points)

For $y = 317 + 0.8\,x + 0.3\,(x - 10)_+ + 0.6\,(x - 20)_+$, find the value and the slope at $x = 15$. Give `value, slope` with a comma between them.
"""

# %%
hinges_by_hand = ...

# %%
check("hinges_by_hand", hinges_by_hand)

# %% [markdown]
r"""
The trend bends too gently to show what knots can do, so practise on the seasons. The dots below are the average year: for each week, the mean height of the record above the quadratic. Drag the three knots sideways until the RMS error is below 0.2. Least squares chooses their heights.

The **degree** slider raises each hinge to a power, and adds the ordinary powers of $x$ up to the same one.

**Predict.** At degree 1 the slope, on the right, jumps at each knot. What will it do at degree 2, and at 3? Decide, and then try it. At degree 3, does it still matter as much where the knots are?
"""

# %% site={"knot 1": "1 to 5, 4.5", "knot 2": "2 to 7, 5.5", "knot 3": "3, 5, 7 to 11"}
explore.drag_knots()

# %% [markdown]
r"""
Both the places of the knots and the degree change the fit, so take them in turn.

<details><summary><b>Compare with your prediction</b></summary>

Straight pieces need their knots where the data turn: two near the peak and one at the lowest point give 0.13. At degree 2 the slope has corners but no jumps, and at degree 3 it is smooth. The places then matter less, partly because there are two more coefficients. Moving the knots from those best places to 3, 6 and 9 raises the error at degree 1 from 0.13 to 0.34. At degree 3 it only goes from 0.09 to 0.10.

</details>

## Cubic splines

To see what happens at a knot, differentiate $(x - \xi)_+^3$. After the knot, its first two derivatives are $3(x - \xi)^2$ and $6(x - \xi)$. Both start from zero, so they join the zeros before the knot. Only the third derivative jumps, and the eye cannot see that.

A curve made of polynomial pieces, joined as smoothly as their degree allows, is a **spline**. Our joined lines were splines of degree 1. The usual choice is the **cubic spline**, with the columns

$$1, \quad x, \quad x^2, \quad x^3, \quad (x - \xi_1)_+^3, \quad \dots, \quad (x - \xi_K)_+^3 .$$

The set of columns is called a **basis**, and this one is the *truncated power basis*. For more flexibility you add knots, and the degree stays at 3. People seldom place knots by hand. They put them at evenly spaced **quantiles** of $x$, which means that each piece gets the same number of rows.

### Exercise: `spline_basis` (2 points)

Build the design matrix for a spline of any degree from 1 up: the powers first, starting with the ones, and then a column for each knot. There may be no knots.
"""


# %%
def spline_basis(x, knots, degree):
    """x has shape (N,), and knots has shape (K,). Return shape (N, degree + 1 + K)."""
    return ...


# %%
check("spline_basis", spline_basis)

# %% [markdown]
r"""
Here is your cubic spline on the trend. Six knots give it ten coefficients, as many as order 9.
"""

# %%
quantiles = np.quantile(x, np.linspace(0, 1, 8))
inner_knots = quantiles[1:-1]  # without the two ends of the data

if yours := ready(spline_basis=spline_basis):
    Phi = yours.spline_basis(x_all, inner_knots, 3)
    y = Phi @ np.linalg.lstsq(Phi[past], t)[0]  # lstsq solves a least-squares problem
    print(f"RMS error in 1992-2001: {rms(y[~past] - t_test):.0f} ppm")
    figures.forecasts(x_all, t_all, {"your cubic spline": y})

# %% [markdown]
r"""
## Natural splines

The cubic spline misses by 72 ppm. That is far better than 786, and still useless. Its last piece is a cubic that rests on five years of data, and we continued it for ten.

A **natural spline** is a cubic spline that must be a straight line before its first knot and after its last. We put those two knots at the ends of the data. To build it, we look for columns that are all straight there.

*Before the first knot,* every hinge is zero. So drop the columns $x^2$ and $x^3$, and that side is straight.

*After the last knot* $\xi_K$, every hinge is an ordinary cube, $(x - \xi_k)^3 = x^3 - 3\xi_k x^2 + \dots$, where the dots stand for a straight line. Subtract the last cube from another, and $x^3$ cancels. That leaves $3(\xi_K - \xi_k)\,x^2 + \dots$. So define

$$d_k(x) = \frac{(x - \xi_k)_+^3 - (x - \xi_K)_+^3}{\xi_K - \xi_k} , \qquad k = 1, \dots, K - 1 .$$

After the last knot, each $d_k$ is $3x^2$ plus a straight line. The $3x^2$ is the same for all of them, so a second subtraction removes it. The columns of a natural spline are

$$1, \quad x, \quad d_1 - d_{K-1}, \quad \dots, \quad d_{K-2} - d_{K-1} .$$

That makes $K$ coefficients for $K$ knots.

### Exercise: `natural_basis` (3 points)

Build these columns. The knots are distinct and in rising order, and there are at least two.
"""


# %%
def natural_basis(x, knots):
    """x has shape (N,), and knots has shape (K,). Return shape (N, K)."""
    return ...


# %%
check("natural_basis", natural_basis)

# %% [markdown]
r"""
Now give a polynomial and a natural spline the same number of coefficients. Raise the number one step at a time, up to 10.

**Predict.** Will still more knots make the spline's forecast better, or worse? Go on to 16.
"""

# %%
explore.order_against_knots()

# %% [markdown]
r"""
Read the right panel with care, since each step on its scale is a factor of ten. With ten coefficients the polynomial misses by 786 ppm and the natural spline by 3.21. The spline is also nearly **local**: raise 1975 by 1 ppm, and its forecast moves by 0.2 ppm, where the polynomial's moved by 164.

<details><summary><b>Compare with your prediction</b></summary>

But the plain cubic polynomial, at 2.66, beats that spline. And beyond ten knots the spline gets steadily worse, up to 8.1. It continues the slope that it has at the last knot, and with many knots the last few years decide that slope. Our data also end in the low half of the yearly wave, which the spline mistakes for a slower trend.

</details>

### Question: `what_natural_promises` (1 point)

Another natural spline has its last knot at $x = 34$. Its values at $x = 32$, 34 and 36 are 352.0, 355.0 and 357.6. What is its value at $x = 44$?

- **a.** It is 364.0, because the rise goes on slowing.
- **b.** It is 357.6, because the curve is level by then.
- **c.** It is 368.0, because the latest rise goes on.
- **d.** It is 369.0, because the average rise goes on.
"""

# %%
what_natural_promises = ...

# %%
check("what_natural_promises", what_natural_promises)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Seasonality: sines and cosines

No trend so far has a training error below 2 ppm, because none follows the yearly wave. A spline could, with a hundred knots or more, but it would not continue the wave into the future. We need columns that repeat every year.

Try a wave with **amplitude** $A$, its height above the middle, and a peak at the time $x_0$:

$$A \cos\big(2\pi(x - x_0)\big) .$$

The unknown $x_0$ is inside the cosine, so this does not look like a linear model. But $\cos(u - v) = \sin u \sin v + \cos u \cos v$, which turns it into

$$a \sin 2\pi x + b \cos 2\pi x , \qquad a = A \sin 2\pi x_0 , \quad b = A \cos 2\pi x_0 .$$

This is linear in $a$ and $b$. So two columns, a sine and a cosine, let least squares choose both the size of the wave and its timing.

### Exercise: `peak_of_the_wave` (2 points)

At another station a fit gives $a = -0.3$ and $b = -0.4$. Find the amplitude, and the time of the peak as a share of the year, between 0 and 1. Give `A, x0` to two decimal places.
"""

# %%
peak_of_the_wave = ...

# %%
check("peak_of_the_wave", peak_of_the_wave)

# %% [markdown]
r"""
Put those two columns beside the quadratic's three.

**Predict.** Going from order 2 to order 9 spent seven coefficients, and lowered the training error from 2.09 to 2.06. What will these two do?
"""

# %%
Phi = np.column_stack([x**0, x, x**2, np.sin(2 * np.pi * x), np.cos(2 * np.pi * x)])
residuals = Phi @ np.linalg.lstsq(Phi, t)[0] - t
print(f"training RMS error: {rms(residuals):.2f} ppm")
figures.residuals_by_month(x, residuals)

# %% [markdown]
r"""
The figure lays all 34 years of residuals, prediction minus target, on top of each other.

<details><summary><b>Compare with your prediction</b></summary>

Their RMS has fallen to 0.75: two columns of the right kind did far more than seven of the wrong kind.

</details>

A pattern is left in the residuals.

### Question: `read_the_seasons` (1 point)

Which new columns would remove most of this pattern?

- **a.** A sine and a cosine that repeat every six months.
- **b.** A natural spline with ten knots, in place of the quadratic.
- **c.** A sine and a cosine that repeat every two years.
- **d.** A second yearly sine, shifted by a month.
"""

# %%
read_the_seasons = ...

# %%
check("read_the_seasons", read_the_seasons)

# %% [markdown]
r"""
### Harmonics

A wave that repeats $k$ times in a year, for a whole number $k$, also repeats every year. It is called the $k$-th **harmonic**. With enough harmonics you can build any smooth yearly shape. Their sum is a **Fourier series**, and the columns are often called *Fourier terms*. Unlike the spline that you dragged, it always joins December smoothly to January.

### Exercise: `season_columns` (2 points)

Return the sine and then the cosine of the first harmonic, then those of the second, and so on. Include no ones column.
"""


# %%
def season_columns(x, harmonics):
    """x has shape (N,), in years, and harmonics is 1 or more. Return shape (N, 2 * harmonics)."""
    return ...


# %%
check("season_columns", season_columns)

# %%
if yours := ready(season_columns=season_columns):
    print("harmonics  before 1992   1992-2001")
    for harmonics in [1, 2, 3, 4]:
        Phi = np.column_stack([x_all**0, x_all, x_all**2, yours.season_columns(x_all, harmonics)])
        misses = Phi @ np.linalg.lstsq(Phi[past], t)[0] - t_all
        print(f"{harmonics:9}{rms(misses[past]):13.2f}{rms(misses[~past]):12.2f}")

# %% [markdown]
r"""
The second harmonic brings the training error down to 0.53. Further harmonics gain almost nothing, so we keep two. The forecast improves much less, from 4.32 to 3.78. The seasons are easy to predict, and nearly all of the remaining error is in the trend.

## The roughness penalty and smoothing splines

Choosing the number of knots is like choosing the order of a polynomial. Lesson 08 had another way: be generous with the columns, and add a penalty. But its penalty, the sum of the squared coefficients, would depend on which basis we happened to use. It is better to penalise the curve itself.

The second derivative $y''$ says how fast the slope changes. The **roughness** of a curve is the integral of its square, and we minimise

$$\tilde E(\mathbf{w}) = \frac12 \sum_{n=1}^{N} \big(y(x_n, \mathbf{w}) - t_n\big)^2 + \frac{\lambda}{2} \int y''(x, \mathbf{w})^2 \, dx .$$

We can compute the integral on a fine grid with an even step $\Delta$. Let $y_g$ be the curve at grid point $g$. The slopes just after and just before it are $(y_{g+1} - y_g)/\Delta$ and $(y_g - y_{g-1})/\Delta$. Subtract them, and divide by $\Delta$ again:

$$y''_g \approx \frac{y_{g+1} - 2y_g + y_{g-1}}{\Delta^2} , \qquad \int y''^2 \, dx \approx \Delta \sum_g (y''_g)^2 .$$

The sum leaves out the first and last grid points, which lack a neighbour. Each $y''_g$ is linear in $\mathbf{w}$, so the roughness is quadratic in it. It can be written as $\mathbf{w}^\top\Omega\,\mathbf{w}$, for a symmetric matrix $\Omega$ ("omega").

### Exercise: `roughness_matrix` (2 points)

`B` is the design matrix at the grid points, so `B @ w` is the curve there. Return $\Omega$.
"""


# %%
def roughness_matrix(B, step):
    """B has shape (G, K), for G grid points that are `step` apart. Return shape (K, K)."""
    return ...


# %%
check("roughness_matrix", roughness_matrix)

# %% [markdown]
r"""
Test it on a curve that you can do by hand. For $y = x^3$ between 0 and 1, $y'' = 6x$, and the integral of $36x^2$ is 12.
"""

# %%
if yours := ready(roughness_matrix=roughness_matrix):
    B = np.vander(np.linspace(0, 1, 10_001), 4, increasing=True)  # the columns 1, x, x², x³
    w = np.array([0, 0, 0, 1])
    print(f"roughness of x³: {w @ yours.roughness_matrix(B, 1 / 10_000) @ w:.2f}")

# %% [markdown]
r"""
The gradient of the penalty is $\lambda\Omega\mathbf{w}$. So the solution is lesson 08's, with $\Omega$ in the place of its matrix $P$:

$$\big(\Phi^\top\Phi + \lambda\Omega\big)\,\mathbf{w} = \Phi^\top\mathbf{t} .$$

With a knot at every distinct input, the result is called a **smoothing spline**. It can be proved that no other smooth curve, spline or not, has a smaller $\tilde E$. With fewer knots it is called a *penalised spline*, and is much the same as long as there are plenty.

### Question: `heavy_smoothing` (1 point)

You fit a natural spline with this penalty, and make $\lambda$ enormous. What does the curve become?

- **a.** A level line at the mean of the targets.
- **b.** Zero everywhere.
- **c.** The parabola that fits the data best.
- **d.** The least-squares line.
"""

# %%
heavy_smoothing = ...

# %%
check("heavy_smoothing", heavy_smoothing)

# %% [markdown]
r"""
The next figure has 35 knots, about one a year, and two harmonics that are not penalised. To magnify the trend, the left panel takes away the seasons and a straight line. The right panel shows the slope: how fast CO₂ was rising.

The number of coefficients no longer measures flexibility. In its place the figure gives the **effective degrees of freedom**. That is the sum, over all weeks, of how far a week's prediction rises when its own target rises by 1. Without a penalty this sum equals the number of coefficients. (The four seasonal ones are left out of the count.)

**Predict.** As you raise $\ln\lambda$, which features of the slope will go first, and which will last longest?
"""

# %%
explore.smoothing_penalty()

# %% [markdown]
r"""
Follow the right panel.

<details><summary><b>Compare with your prediction</b></summary>

With a light penalty, the yearly rise swings between about 0 and 2.6 ppm within a few years. Those short swings go first, because they have the largest second derivatives. At $\ln\lambda = 8$, about five degrees of freedom remain, and they show one simple fact: the yearly rise more than doubled, from 0.7 ppm to 1.6.

</details>

Which $\lambda$ is right depends on the question. To describe what happened in 1987, you want the short swings. To forecast ten years, you do not want the last swing to set the direction. You can choose $\lambda$ in the way that the next section chooses the number of knots.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Forward validation

We have compared models on 1992 to 2001, which a forecaster in 1991 could not do. Let us now choose the number of knots from the training years alone. First put the whole method in one function, so that every step can be repeated inside each fold.

### Exercise: `spline_forecast` (3 points)

Fit a natural spline with `K` knots, together with two harmonics, and return the predictions at `x_new`. The knots are the quantiles of the training inputs at the shares `np.linspace(0, 1, K)`. You can call your `natural_basis` and `season_columns`.
"""


# %%
def spline_forecast(x, t, x_new, K):
    """x and t have shape (N,). Return one prediction for each entry of x_new."""
    return ...


# %%
check("spline_forecast", spline_forecast)

# %% [markdown]
r"""
We score it in two ways. Ordinary cross-validation shuffles the weeks into five folds. **Forward validation**, which lesson 04 called backtesting, imitates the real task: it fits the weeks up to some date, and predicts the next 520, which is ten years. There is room to do that twice, starting at about 1972 and 1982.

**Predict.** Will the two scores prefer the same $K$?
"""

# %%
rows = np.arange(len(x))
fold = np.random.default_rng(0).permutation(rows) % 5
shuffled = [(rows[fold != k], rows[fold == k]) for k in range(5)]
forward = [(rows[:cut], rows[cut : cut + 520]) for cut in [len(x) - 1040, len(x) - 520]]


def score(K, splits):
    """The RMS error on each split's held-out rows, averaged over the splits."""
    forecast = formulas.spline_forecast
    return np.mean([rms(forecast(x[fit], t[fit], x[held], K) - t[held]) for fit, held in splits])


print("knots  shuffled  forward  1992-2001")
for K in [2, 3, 4, 6, 10, 30]:
    later = rms(formulas.spline_forecast(x, t, x_test, K) - t_test)
    print(f"{K:5}{score(K, shuffled):10.2f}{score(K, forward):9.2f}{later:11.2f}")

# %% [markdown]
r"""
Find the smallest number in each of the first two columns of errors.

<details><summary><b>Compare with your prediction</b></summary>

Shuffling picks the most knots that we offered, 30, and promises 0.41 ppm. That model then misses by 4.74, more than ten times as much, and worse than a straight trend. A shuffled week nearly always has a neighbour in the training set, so this score never tests a forecast.

Forward validation picks four knots, which miss by 1.52. It is not perfect either. It promised 0.88, and ten knots happened to do better in these particular years. Two folds are little evidence, and no past decade can show what will be new in the next.

Even 1.52 is not a clean test score. We had seen the errors after 1991 before we settled on natural splines and two harmonics, so it may be too low. Only later years could tell.

</details>

### Question: `when_shuffling_is_fair` (1 point)

For which task is the shuffled score a fair estimate of the error?

- **a.** Forecasting the twelve months of 1992.
- **b.** Estimating one week that was lost in 1976.
- **c.** Filling a gap of two years in the middle of the record.
- **d.** Estimating the values of 1950.
"""

# %%
when_shuffling_is_fair = ...

# %%
check("when_shuffling_is_fair", when_shuffling_is_fair)

# %% [markdown]
r"""
## Splines in a scikit-learn pipeline

In scikit-learn, a **transformer** turns inputs into columns. Its `fit` method learns what it needs from the training rows, such as knots, and its `transform` method builds the columns for any rows. A **pipeline** chains transformers and a regression into one model. Inputs must be a table, so our $x$ becomes one column.

`SplineTransformer` makes cubic splines. It uses **B-splines**, a basis of bumps that are each zero outside a few pieces. Inside the data they give the same curves as our hinges, with less rounding error. It counts the two ends of the data as knots, so our six knots are its eight. (It can also choose them itself, with `n_knots=8, knots="quantile"`.)
"""

# %%
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, SplineTransformer

X, X_all = x[:, np.newaxis], x_all[:, np.newaxis]
bumps = SplineTransformer(knots=quantiles[:, np.newaxis], include_bias=False)
cubic_spline = make_pipeline(bumps, LinearRegression()).fit(X, t)

if yours := ready(spline_basis=spline_basis):
    Phi = yours.spline_basis(x, inner_knots, 3)
    same = np.allclose(Phi @ np.linalg.lstsq(Phi, t)[0], cubic_spline.predict(X))
    print("the same curve as yours, before 1992:", same)
figures.forecasts(x_all, t_all, {"SplineTransformer": cubic_spline.predict(X_all)})

# %% [markdown]
r"""
### Question: `flat_forecast` (1 point)

The code ran without a warning. Why is its forecast level?

- **a.** Eight knots are too few to follow the rise.
- **b.** A default setting freezes the columns outside the data.
- **c.** Every cubic spline is level after its last knot.
- **d.** The model has found that the rise was coming to an end in 1991.
"""

# %%
flat_forecast = ...

# %%
check("flat_forecast", flat_forecast)

# %% [markdown]
r"""
scikit-learn has no natural spline, so we write our own transformer, as a Python **class**: a set of functions that share stored values through their first argument, `self`. `__init__` stores our choice of $K$, `fit` stores the knots, and `transform` uses them. The two names in brackets add the other functions that scikit-learn expects. You will only have to use this class, not to write one.

The seasonal columns have nothing to learn, so `FunctionTransformer` can wrap our function as it is. `make_union` puts the two blocks of columns side by side.

`TimeSeriesSplit` makes forward folds, from rows that are in order of time. `cross_val_score` fits a fresh copy of the pipeline in each fold, knots included.
"""

# %%
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import TimeSeriesSplit, cross_val_score


class NaturalSpline(TransformerMixin, BaseEstimator):
    def __init__(self, K):
        self.K = K

    def fit(self, X, y=None):
        self.knots_ = np.quantile(X[:, 0], np.linspace(0, 1, self.K))
        return self

    def transform(self, X):
        return formulas.natural_basis(X[:, 0], self.knots_)[:, 1:]  # the regression adds the ones


def trend_and_seasons(K):
    seasons = FunctionTransformer(lambda X: formulas.season_columns(X[:, 0], 2))
    return make_pipeline(make_union(NaturalSpline(K), seasons), LinearRegression())


folds = TimeSeriesSplit(n_splits=2, test_size=520)
scores = cross_val_score(
    trend_and_seasons(4), X, t, cv=folds, scoring="neg_root_mean_squared_error"
)
print("scores:", scores.round(2), f"with mean {scores.mean():.2f}")

final = trend_and_seasons(4).fit(X, t).predict(X_all)
if yours := ready(spline_forecast=spline_forecast):
    print("the same forecast as yours:", np.allclose(yours.spline_forecast(x, t, x_all, 4), final))
recent = x_all > 26
figures.forecasts(x_all[recent], t_all[recent], {"four knots and two harmonics": final[recent]})

# %% [markdown]
r"""
The mean score is our 0.88 with a minus sign, because scikit-learn arranges every score so that higher is better. And there is the forecast: eight coefficients, and an RMS error of 1.5 ppm over ten years of weekly values. It runs a little high, since CO₂ rose unusually slowly in 1992 and 1993.

### Exercise: `five_year_score` (2 points)

Suppose that you need only five years. Use scikit-learn<site>, in the notebook,</site> to validate the model with *six* knots on the weeks before 1992, in four forward folds of 260 weeks each. What is the mean of the four RMS errors, in ppm, to two decimal places?
"""

# %%
five_year_score = ...

# %%
check("five_year_score", five_year_score)

# %% [markdown]
r"""
## Going further: nonlinear least squares

A spline's coefficients mean little by themselves. Sometimes a theory gives you a curve whose coefficients do have a meaning. Suppose that CO₂ is a natural level $w_0$, plus a human part that grows by a fixed share each year:

$$y(x, \mathbf{w}) = w_0 + w_1 e^{w_2 x} .$$

The rate $w_2$ is inside the exponential, and this time no identity brings it out. Taking logs does not help either, because of $w_0$. The model is **nonlinear in $\mathbf{w}$**, so the gradient of $E$ is not linear, and there are no normal equations. We have to search.

### Exercise: `errors_by_rate` (2 points)

If $w_2$ were known, the model would be linear in $w_0$ and $w_1$. For each of the given rates, none of them zero, fit those two by least squares. Return the training RMS error for each rate.
"""


# %%
def errors_by_rate(x, t, rates):
    """x and t have shape (N,), and rates has shape (R,). Return shape (R,)."""
    return ...


# %%
check("errors_by_rate", errors_by_rate)

# %%
rates = np.arange(-0.2995, 0.3, 0.001)

if yours := ready(errors_by_rate=errors_by_rate):
    figures.error_curve(rates, yours.errors_by_rate(x, t, rates))

# %% [markdown]
r"""
For a linear model, $E$ is a bowl with no false valley. Here nothing guarantees that, so it is worth plotting: this curve has one valley, and sides that level off. SciPy's `curve_fit` searches for all three coefficients at once. Near a starting guess `p0`, it replaces the model by its tangent, which is linear in $\mathbf{w}$. It solves that least-squares problem, takes a cautious step, and repeats.
"""

# %%
from scipy.optimize import curve_fit


def growth(x, level, size, rate):
    return level + size * np.exp(rate * x)


w, _ = curve_fit(growth, x, t, p0=[300, 10, 0.02])
print(f"natural level {w[0]:.0f} ppm, human part {w[1]:.0f} ppm in 1958, rate {w[2]:.3f} a year")
print(f"RMS error before 1992: {rms(growth(x, *w) - t):.2f}")
print(f"RMS error in 1992-2001: {rms(growth(x_test, *w) - t_test):.2f}")

# %% [markdown]
r"""
The rate is at the bottom of your valley: 2.8% a year. The natural level comes out at 288 ppm. Air trapped in polar ice shows about 280 before industry, and the fit saw nothing earlier than 1958.

**Predict.** Has the fit measured the natural level? If so, a shorter or longer record should give much the same number. How far do you expect it to move?
"""

# %%
levels = {}
for end in [1972, 1982, 1992, 2002]:
    known = x_all < end - 1958
    levels[end] = curve_fit(growth, x_all[known], t_all[known], p0=[300, 10, 0.02])[0][0]
    print(f"fitted to the weeks before {end}: natural level {levels[end]:.0f} ppm")

# %% [markdown]
r"""
The level before industry cannot depend on the year in which we stop measuring.

<details><summary><b>Compare with your prediction</b></summary>

The estimate falls from 307 to 259, so the agreement with the ice was mostly luck. The human part did not grow by a fixed share each year, and $w_0$ moves to make up for it. The forecast, too, misses by 5.46 ppm, more than the straight line's.

</details>

In any fit, a coefficient has its meaning only if the model is right.

Two cautions apply to any such search. It finds a valley near its start `p0`, which need not be the lowest, so try several starts and plot the result. And the second thing that `curve_fit` returns, from which people take standard errors, assumes independent noise. Neighbouring weeks here have almost the same residual, so those errors would be far too small.

## Choose the columns for the job

Every model before "Going further" was lesson 03's least squares, with or without a penalty. Only the columns changed. Powers are global, and unsafe outside the data. Splines bend locally, and natural splines continue in a straight line. Sines and cosines repeat. A roughness penalty replaces the choice of knots by the choice of one number.

None of them knows the future. Each makes an assumption about it, and forward validation shows how that assumption would have served you in the past.

You now have every tool of the course. Can you choose among them when nobody tells you which one a table needs? That is [lesson 21](21_projects.ipynb).

## Key formulas

| name | formula |
|---|---|
| hinge at the knot $\xi$ | $(x - \xi)_+ = \max(x - \xi, 0)$ |
| cubic spline, $K + 4$ columns | $1,\ x,\ x^2,\ x^3$, and each $(x - \xi_k)_+^3$ |
| natural cubic spline, $K$ columns | $1,\ x$, and each $d_k - d_{K-1}$, where $d_k = \dfrac{(x - \xi_k)_+^3 - (x - \xi_K)_+^3}{\xi_K - \xi_k}$ |
| harmonic $k$ of a yearly cycle | $a \sin 2\pi k x + b \cos 2\pi k x$ |
| roughness | $\int y''^2 \, dx = \mathbf{w}^\top\Omega\,\mathbf{w}$ |
| penalised spline | $(\Phi^\top\Phi + \lambda\Omega)\,\mathbf{w} = \Phi^\top\mathbf{t}$ |

**Read more.** Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, treats splines in its chapter on basis expansions, and our natural basis is the one given there. The data are from Keeling and Whorf (2004). New terms are in the [glossary](reference/glossary.ipynb).
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(20)

# %%
progress(20)
