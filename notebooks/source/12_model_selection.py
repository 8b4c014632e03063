# %% [markdown]
r"""
# 12 · Model selection

You have 25 points and ten candidate curves, of orders 0 to 9. The training error always prefers order 9. A test set would give a fair answer, but once it has helped you to choose, it is no longer a fair test. And with only 25 points, you cannot spare any. How do you choose a model with nothing but the data that you fit it to?

**In this lesson you will learn to:**

- estimate a model's test error by cross-validation, and use it to choose a model
- get every leave-one-out residual from a single fit
- check that a validation is fair, and that it matches the model's real job
- split the test error into bias, variance and noise
- compare models with a p-value, AIC, BIC and the evidence

*A first sitting of about 60 minutes, on cross-validation, and a second of about 45. For both you need lessons [02](02_error_function.ipynb) to [05](05_prostate_cancer.ipynb), and ridge regression and validation sets from [08](08_regularisation.ipynb). "Going further" is a third sitting, of about 45 minutes. Only that part needs more: lesson [10](10_maximum_likelihood.ipynb) for AIC and BIC, and lesson [11](11_bayesian_fitting.ipynb) for the evidence.*
"""

# %%
from functools import partial
from itertools import combinations
from types import SimpleNamespace

import numpy as np

from course_utils import check, datasets, explore, hint, practice, progress, ready, solution
from course_utils.lessons.l12_model_selection import figures
from course_utils.maths import selection
from course_utils.maths.curves import design_matrix, rms
from course_utils.maths.fitting import fit_linear, fit_polynomial
from course_utils.maths.forecasting import backtest
from course_utils.maths.inference import f_statistic
from course_utils.maths.linear import with_ones
from course_utils.maths.orders import fit_every_order

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## A single validation set

Lesson 08 chose a model with a validation set: points that are **held out** of the fit, and used only to score it. Let us try that on 25 noisy points from the sine. We hold out 8 at random, fit every order to the other 17, and choose the order with the least error on the 8.

Then we repeat this with a different 8, and so on 200 times. The 25 points never change.

**Predict.** In how many of the 200 splits do you expect the most popular order to win?
"""

# %%
x, t = datasets.sine(25, seed=4)


def split_winner(x, t, rng):
    """The order with the least error on a random 8 of the points, when fitted to the rest."""
    out = rng.permutation(len(x)) < 8
    W, _ = fit_every_order(x[~out], t[~out], 9)  # row M holds the coefficients of order M
    return rms(W @ design_matrix(x[out], 9).T - t[out], axis=1).argmin()


rng = np.random.default_rng(0)
wins = np.bincount([split_winner(x, t, rng) for _ in range(200)], minlength=10)
print("order" + "".join(f"{M:4}" for M in range(10)))
print("wins " + "".join(f"{count:4}" for count in wins))

# %% [markdown]
r"""
Each column counts the splits that chose that order.

<details><summary><b>Compare with your prediction</b></summary>

Two people with the same data would often choose different models, because no order wins even half of the time.

</details>

An error measured on eight points is very noisy. A larger validation set would measure it better, but would leave too few points for the fit.

## k-fold cross-validation

**$k$-fold cross-validation** uses every point both for fitting and for scoring.

1. Divide the points at random into $k$ groups, called **folds**. Five or ten folds are usual.
2. Hold out one fold, and fit the model to the other folds. Record the residuals on the fold that you held out.
3. Repeat step 2 for each fold.

You now have $N$ **held-out residuals**, each from a curve that was fitted without that point. Their RMS is the model's **cross-validation error**. Use the same folds for every candidate model. When you have chosen one, fit it again to *all* the points.

### Exercise: `cross_validation_error` (3 points)

`fold[n]` is the number of point $n$'s fold, from 0 to $k - 1$. Folds can differ in size, so collect all $N$ held-out residuals and take one RMS. You may use `rms`, and `fit_polynomial(x, t, M)`, whose result has a `predict` method.
"""


# %%
def cross_validation_error(x, t, M, fold):
    """x, t and fold have shape (N,). Return the RMS of the N held-out residuals."""
    return ...


# %%
check("cross_validation_error", cross_validation_error)

# %% [markdown]
r"""
`held_out_residuals` is the course's own version of that loop, and takes any fitting function. (`partial` makes such a function, by fixing `M`.) The next cell scores three orders with it.

We made these data ourselves, so we can also compute each fit's test error on unlimited new points. Its square is the mean squared distance from the sine, plus the variance of the noise, $0.3^2$. <notebook>When your function passes, the cell draws</notebook><site>The cell also draws</site> all ten orders.
"""

# %%
grid = np.linspace(0, 1, 61)
truth, on_grid = datasets.true_curve(grid), design_matrix(grid, 9)


def true_errors(x, t):
    """The RMS error that each order's fit would make on unlimited new data: shape (10,)."""
    W, _ = fit_every_order(x, t, 9)
    return np.sqrt(np.mean((W @ on_grid.T - truth) ** 2, axis=1) + 0.3**2)


fold = selection.assign_folds(25, 5)
for M in [1, 3, 9]:
    residuals = selection.held_out_residuals(partial(fit_polynomial, M=M), x, t, fold)
    print(f"M = {M}: 5-fold error {rms(residuals):.2f}, test error {true_errors(x, t)[M]:.2f}")

if yours := ready(cross_validation_error=cross_validation_error):
    training = [rms(fit_polynomial(x, t, M).predict(x) - t) for M in range(10)]
    scores = [yours.cross_validation_error(x, t, M, fold) for M in range(10)]
    figures.three_errors(training, true_errors(x, t), scores)

# %% [markdown]
r"""
Unlike the training error, the cross-validation error rises when the order is too high. In fact it rises too much. At $M = 9$ it is 2.14, while the fit to all 25 points has a test error of only 0.34. There are two reasons. Each fold's fit has only four fifths of the data. And when an end point is held out, the fit must extrapolate to reach it.

## Leave-one-out cross-validation

Take $k = N$, so that each fold is a single point. This is **leave-one-out** cross-validation. Its result does not depend on a random split, and each fit has nearly all the data. It seems to need $N$ fits, but for least squares one fit is enough.

The fitted values are $\mathbf{y} = \Phi\mathbf{w}^\star$. The normal equations give $\mathbf{w}^\star = (\Phi^\top\Phi)^{-1}\Phi^\top\mathbf{t}$, so

$$\mathbf{y} = H\mathbf{t} , \qquad H = \Phi(\Phi^\top\Phi)^{-1}\Phi^\top .$$

$H$ is the $N \times N$ **hat matrix**, which carries out lesson 03's projection. It depends on the inputs alone. (Lessons 06 and 07 use the same letter for a different matrix, the Hessian.)

Row $n$ says that $y_n = H_{n1} t_1 + \dots + H_{nN} t_N$. So if you raise $t_n$ by one, the curve at that point rises by the diagonal entry $H_{nn}$. This is the **leverage** of point $n$, written $h_n$. You saw it in [lesson 02](02_error_function.ipynb), where the curve followed an outlier at the end ($h = 0.82$) much further than one in the middle ($h = 0.24$). [Lesson 18](18_diagnostics.ipynb) uses leverage to find the rows that decide a fit.

We want $\tilde y_n$, the prediction at $x_n$ of the fit *without* point $n$. The idea is to move the point instead of removing it.

1. Take the fit without point $n$. Put the point back with its target moved to $\tilde y_n$, so that it lies exactly on that curve.
2. The curve was already the best for the other points, and has no error on this one. So it is still the best fit, and still predicts $\tilde y_n$.
3. These points are also the full data set, with one target raised by $\tilde y_n - t_n$. That raises the full fit's prediction, $y_n$, by $h_n$ times as much.

Steps 2 and 3 describe the same fit, so

$$\tilde y_n = y_n + h_n (\tilde y_n - t_n) .$$

Subtract $t_n$ from both sides. Write $r_n = y_n - t_n$ for the ordinary residual, and $e_n = \tilde y_n - t_n$ for the held-out one. The equation becomes $e_n = r_n + h_n e_n$, and so

$$e_n = \frac{r_n}{1 - h_n} .$$

The training error is too optimistic because each point pulls the curve towards itself. Dividing by $1 - h_n$ removes exactly that pull. (If $h_n = 1$, the other points do not determine a prediction at $x_n$, and the formula cannot be used.)

Try it on the targets 1, 2 and 6 with $M = 0$. The fit is their mean, 3, and each has leverage $1/3$. The last point's residual is $-3$, so the formula gives $-3 \div \frac23 = -4.5$. Now leave that point out. The mean of the other two is 1.5, and $1.5 - 6 = -4.5$ too.

### Exercise: `leave_one_out_residuals` (3 points)

Return every $e_n$, as prediction minus target, for a least-squares fit with any design matrix. Try to do it without a loop.
"""


# %%
def leave_one_out_residuals(Phi, t):
    """Phi has shape (N, M+1), with its ones column, and t (N,). Return shape (N,)."""
    return ...


# %%
check("leave_one_out_residuals", leave_one_out_residuals)

# %% [markdown]
r"""
The next cell draws both kinds of residual for $M = 9$.

**Predict.** At which inputs do you expect them to differ most? The cell also compares the formula with 25 separate fits.
"""

# %%
print("M  25 fits  formula  largest difference")
for M in [1, 3, 5, 7, 9]:
    looped = selection.held_out_residuals(partial(fit_polynomial, M=M), x, t, np.arange(25))
    quick = selection.leave_one_out_residuals(design_matrix(x, M), t)
    print(f"{M}{rms(looped):9.3f}{rms(quick):9.3f}{np.abs(looped - quick).max():20.5f}")

if yours := ready(leave_one_out_residuals=leave_one_out_residuals):
    e = yours.leave_one_out_residuals(design_matrix(2 * x - 1, 9), t)  # centred, for accuracy
    figures.two_residuals(x, fit_polynomial(x, t, 9).predict(x) - t, e)

# %% [markdown]
r"""
One fit gives the same residuals as 25 fits, at every point and for every order in the table.

<details><summary><b>Compare with your prediction</b></summary>

At $M = 9$ the two end points have a leverage of 0.99. The curve passes almost exactly through them, so their ordinary residuals hide errors of more than 2.

</details>

## Best-subset selection and the one-standard-error rule

With so cheap a score we can compare many models. Each of the eight prostate predictors of [lesson 05](05_prostate_cancer.ipynb) can be in the model or out of it, which makes $2^8 = 256$ models. Trying them all is **best-subset selection**. As in that lesson, `X` is the table of predictors, `y` holds the targets, and we use only the 67 training rows.

Among so many scores, the lowest is partly luck. A score here is the mean of 67 squared residuals, so it has a rough standard error: their standard deviation divided by $\sqrt{67}$. The **one-standard-error rule** takes the simplest model whose score is within one standard error of the best. "Simplest" means the fewest predictors, the lowest order or the heaviest penalty.

**Predict.** How many of the eight predictors do you expect the rule to keep?
"""

# %%
table, names = datasets.prostate(), np.array(datasets.PROSTATE_PREDICTORS)
X, y, train = table[names].to_numpy(), table["lpsa"].to_numpy(), table["train"].to_numpy()
subsets = [list(keep) for size in range(9) for keep in combinations(range(8), size)]

squares, misses = [], []  # squared leave-one-out residuals, and residuals on all 97 rows
for keep in subsets:
    Phi = with_ones(X[:, keep])
    squares.append(selection.leave_one_out_residuals(Phi[train], y[train]) ** 2)
    misses.append(Phi @ np.linalg.lstsq(Phi[train], y[train])[0] - y)

size, score = np.array([len(keep) for keep in subsets]), np.mean(squares, axis=1)
limit = score.min() + np.std(squares[score.argmin()], ddof=1) / np.sqrt(67)
simplest = min(np.flatnonzero(score <= limit), key=lambda i: (size[i], score[i]))
figures.subset_scores(size, score, limit)

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The lowest score belongs to a model with seven predictors. The one-standard-error rule keeps two: the volume of the cancer and the weight of the prostate.

</details>

The rule takes the first diamond that lies below the horizontal line. Both choices, the lowest score and the rule's, were made from the training rows alone. Only now do we look at the 30 test patients.
"""


# %%
def print_choices(choices):
    print("chosen by      test MSE  predictors")
    for name, i in choices.items():
        print(f"{name:15}{np.mean(misses[i][~train] ** 2):8.3f}  {' '.join(names[subsets[i]])}")


print_choices({"no selection": -1, "lowest score": score.argmin(), "one-SE rule": simplest})
gain = (misses[-1] ** 2 - misses[simplest] ** 2)[~train]  # one for each test patient
print(f"The rule beats all eight by {gain.mean():.2f} ± {gain.std(ddof=1) / np.sqrt(30):.2f}")

# %% [markdown]
r"""
The rule's choice has the lower test error, 0.492 against 0.521 for all eight. But the gain is smaller than its own standard error, so thirty test patients cannot rank these models. As far as we can tell, the small model predicts about as well as the full one.

## Data leakage

Here is a study that looks careful. It has 50 patients, and 1,000 measurements of each. It keeps the 10 measurements that correlate best with the target, and cross-validates a linear model on those.

But we made the data, and every number is independent noise with variance 1. No method can have a mean squared error (MSE) below 1 on new patients.

**Predict.** What MSE will the study report?

We run 20 such studies. Each is also scored in a second way, in which the columns are chosen again inside every fold.
"""


# %%
def best_columns(X, y):
    """The 10 columns that are most strongly correlated with y."""
    strength = np.abs((y - y.mean()) @ X) / X.std(axis=0)  # proportional to |correlation|
    return np.argsort(strength)[-10:]


def choose_and_fit(X, y):
    """The whole procedure as one fitting function: its result has a `predict` method."""
    keep = best_columns(X, y)
    fit = fit_linear(X[:, keep], y)
    return SimpleNamespace(predict=lambda X_new: fit.predict(X_new[:, keep]))


rng, fold, before, inside = np.random.default_rng(0), selection.assign_folds(50, 5), [], []
for _ in range(20):
    noise, target = rng.normal(size=(50, 1000)), rng.normal(size=50)
    chosen = noise[:, best_columns(noise, target)]
    before.append(np.mean(selection.held_out_residuals(fit_linear, chosen, target, fold) ** 2))
    inside.append(np.mean(selection.held_out_residuals(choose_and_fit, noise, target, fold) ** 2))
for name, mse in {"chosen before the folds": before, "chosen inside each fold": inside}.items():
    print(f"{name}: MSE {np.mean(mse):.2f}, from {min(mse):.2f} to {max(mse):.2f}")

# %% [markdown]
r"""
The first line is the study's own method.

<details><summary><b>Compare with your prediction</b></summary>

Its MSE of about 0.5 claims that half of the variance of pure noise can be predicted. Among 1,000 columns, some match the targets by chance. They were chosen because they match *all 50* targets, including those that were later held out.

</details>

When information from the held-out rows reaches the model, we call it **data leakage**. The second score has no leak. It averages more than 1, as it should for a model that fits noise.

So cross-validate the whole procedure. Every step that learns from data belongs inside the loop over the folds.

### Question: `which_steps_leak` (2 points)

You will report the 5-fold error of ridge regression on a table of unrelated patients. Which of these let held-out rows influence the model that is scored on them, even slightly? Give every letter that applies<notebook>, in one string</notebook>.

- **a.** Replacing each predictor by its logarithm, before making the folds.
- **b.** Standardising each predictor over all the rows, before making the folds.
- **c.** Shuffling the order of all the rows at random, before making the folds.
- **d.** Trying 50 values of $\lambda$ on the same folds, and reporting the lowest error.
"""

# %%
which_steps_leak = ...

# %%
check("which_steps_leak", which_steps_leak)

# %% [markdown]
r"""
## Forward validation for forecasts

Go back to 2012, with the sea ice of [lesson 04](04_sea_ice.ipynb) and a choice between a line and a quadratic.

**Predict.** You know that the line made the better forecast. Would leave-one-out have told you so in 2012?

We compare it with lesson 04's backtest, which is also called **forward validation**: fit the years up to some date, and predict the years that follow. The **horizon** is how many years ahead you predict.
"""

# %%
ice = datasets.sea_ice()
u, extent = ice["year"].to_numpy() - 1979.0, ice["extent"].to_numpy()
past = ice["year"].to_numpy() <= 2012


def ice_residuals(M):
    """Four sets of held-out residuals for order M. Only the last uses years after 2012."""
    known = u[past], extent[past]
    Phi = design_matrix(u[past], M)
    return {
        "leave-one-out": selection.leave_one_out_residuals(Phi, extent[past]),
        "forward, 1 year": backtest(*known, M, horizon=1),
        "forward, 13 years": backtest(*known, M, horizon=13),  # one row for each window
        "2013-2025 itself": fit_polynomial(*known, M).predict(u[~past]) - extent[~past],
    }


line, quadratic = ice_residuals(1), ice_residuals(2)
print("RMS error           line  quadratic")
for name in line:
    print(f"{name:18}{rms(line[name]):6.3f}{rms(quadratic[name]):11.3f}")
won = rms(line["forward, 13 years"], axis=1) < rms(quadratic["forward, 13 years"], axis=1)
print(f"The line wins {won.sum()} of the {len(won)} thirteen-year windows.")

# %% [markdown]
r"""
Only the last row of the table was unknown in 2012.

<details><summary><b>Compare with your prediction</b></summary>

Leave-one-out prefers the quadratic, by 0.478 to 0.588. Yet the quadratic's error on the later years was 4.5 times the line's.

The arithmetic is right, but it answers a different question. Leaving out 1995 asks, "Given 1994, 1996 and the other years, can you fill the gap?" On these years the quadratic is better at that, and also at predicting one year ahead. Neither score asks it to go thirteen years beyond its last point, where a small error in the curvature has grown large.

Forward validation with a horizon of 13 years does ask that, and it chooses the line. The twelve windows share most of their years, so ten wins are a warning and not a proof.

</details>

Cross-validation assumes that the cases you must predict are like the cases that you hold out. So hold out what you will really lack. That may be later years, as in [lesson 20](20_splines.ipynb), or whole patients or hospitals, as in [lesson 19](19_causes_and_groups.ipynb).

### Question: `validate_for_the_job` (1 point)

A shop has three years of daily sales. On the first day of each month it must order for the whole month. How should it compare forecasting models?

- **a.** Fit up to each past day in turn, and predict the day that follows it.
- **b.** Leave out one day at a time, so that each fit has the most data.
- **c.** Shuffle the days into ten folds, so that each fold has every season.
- **d.** Fit up to the start of a past month, predict that month, and repeat.
"""

# %%
validate_for_the_job = ...

# %%
check("validate_for_the_job", validate_for_the_job)

# %% [markdown]
r"""
You now have all that lessons [15](15_your_own_data.ipynb) and [20](20_splines.ipynb) need from this lesson.

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Cross-validation in scikit-learn

`cross_val_predict` returns the held-out prediction for every row. With `LeaveOneOut` it really makes 67 fits of the prostate data, so it is an independent check of our formula.

A **pipeline** joins several steps into one model, and scikit-learn fits every step again inside each fold. The one below standardises the columns, and then fits ridge regression.
"""

# %%
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

theirs = cross_val_predict(LinearRegression(), X[train], y[train], cv=LeaveOneOut()) - y[train]
print(f"leave-one-out MSE: scikit-learn {np.mean(theirs**2):.4f}, our formula {score[-1]:.4f}")

folds = KFold(5, shuffle=True, random_state=0)
for lam in [1, 10, 100]:
    model = make_pipeline(StandardScaler(), Ridge(alpha=lam))
    ridge_residuals = cross_val_predict(model, X[train], y[train], cv=folds) - y[train]
    print(f"ridge with λ = {lam:3}: 5-fold MSE {np.mean(ridge_residuals**2):.3f}")

# %% [markdown]
r"""
Three details matter when you compare its numbers with ours.

- `Ridge`'s `alpha` is our $\lambda$, and the intercept is not penalised. But `StandardScaler` divides by $n$ where our `standardize` divides by $n - 1$. With $n$ training rows, this pipeline is our ridge at $\lambda\,(n - 1)/n$.
- `KFold` shuffles the rows only if you ask it to.
- The related function `cross_val_score` gives one score for each fold, while we take one score from all the residuals.

## The bias-variance decomposition

Cross-validation looks for the best order. But why is there a best order at all? With made-up data we can repeat the experiment 4,000 times: the same 12 inputs, new noise, and a new fit each time.

A line cannot follow the sine. A fit of order 9 follows the noise, and looks different in every sample.

**Predict.** What will the *average* of the 4,000 fits look like, for each of these two orders?
"""

# %%
rng, inputs = np.random.default_rng(0), np.linspace(0, 1, 12)
samples = datasets.true_curve(inputs)[:, np.newaxis] + rng.normal(0, 0.3, (12, 4000))
W, _ = fit_every_order(inputs, samples, 9)  # W[M] has a column of coefficients for each sample
curves = {M: (on_grid @ W[M]).T for M in [1, 3, 9]}  # a row for each fit, a column for each input

figures.average_fits(grid, {1: curves[1], 9: curves[9]})

# %% [markdown]
r"""
Compare the thick curve, which is the average, with the dashed one in each panel, and then look at how far the thin curves spread.

<details><summary><b>Compare with your prediction</b></summary>

The lines agree with one another, and they all make nearly the same mistake. The fits of order 9 make different mistakes, which cancel: their average lies almost exactly on the sine.

</details>

The two panels show two kinds of error, and we can measure each one.

Write $\mathbb{E}[\,\cdot\,]$ for the **expectation**: the average over very many repeats of the experiment. We need two of its rules, which [lesson 09](09_probability.ipynb) explains. The expectation of a sum is the sum of the expectations. For *independent* quantities, the expectation of a product is the product of the expectations.

Fix one input. Let $f$ be the height of the true curve there. Let $y$ be the prediction, which varies from sample to sample, and $\bar y = \mathbb{E}[y]$ its average. A new target is $t = f + \varepsilon$, where the noise $\varepsilon$ has mean 0 and variance $\sigma^2$. Add and subtract $\bar y$, to split the error into three parts:

$$y - t = (\bar y - f) + (y - \bar y) - \varepsilon .$$

Square this and take the expectation. That gives three squares and three cross terms. The cross terms are all zero:

- $2(\bar y - f)\,\mathbb{E}[y - \bar y] = 0$, because $\bar y$ is the average of $y$.
- $-2(\bar y - f)\,\mathbb{E}[\varepsilon] = 0$, because the noise has mean 0.
- $-2\,\mathbb{E}[(y - \bar y)\,\varepsilon] = 0$. The new noise is independent of the training set, so this is the product of the same two zero averages.

The three squares are the **bias-variance decomposition**:

$$\mathbb{E}\big[(y - t)^2\big] = (\bar y - f)^2 + \mathbb{E}\big[(y - \bar y)^2\big] + \sigma^2 .$$

The first term is the square of the **bias**, which is how far the average fit lies from the truth. The second is the **variance** of the fit, which measures how far single fits spread around their average. The third is the noise, which no model can remove.

### Exercise: `bias_and_variance` (2 points)

Each row of `predictions` is one fitted curve. Return the squared bias and the variance, each averaged over the inputs. The variance is a plain mean too: divide by the number of fits, and not by one less.
"""


# %%
def bias_and_variance(predictions, truth):
    """predictions has shape (fits, inputs), and truth (inputs,). Return two numbers."""
    return ...


# %%
check("bias_and_variance", bias_and_variance)

# %% [markdown]
r"""
To test the decomposition, we add up its three terms, and measure the test error separately on new noisy targets.
"""

# %%
fresh = truth + rng.normal(0, 0.3, (4000, 61))

print("M   bias²  variance  noise    sum  test MSE")
for M in [1, 3, 9]:
    bias2, variance = selection.bias_and_variance(curves[M], truth)
    total, measured = bias2 + variance + 0.3**2, np.mean((curves[M] - fresh) ** 2)
    print(f"{M}{bias2:8.3f}{variance:10.3f}{0.3**2:7.3f}{total:7.3f}{measured:10.3f}")

# %% [markdown]
r"""
The last two columns agree, apart from the random error of the simulation.

The explorer draws the three terms for every order. A higher $M$ lowers the bias and raises the variance. This is the **bias-variance trade-off**, and with 12 points the sum is least at $M = 3$.

**Predict.** Now suppose that each sample has 60 points. Which of the three terms will change? Will the best order rise, fall or stay? Decide, and then raise $N$.
"""

# %% site={"N": "10, 20 to 60 by 10", "noise": "0, 0.1, 0.6"}
explore.many_fits()

# %% [markdown]
r"""
Try the noise slider too, and watch the best order in the line of text under the figure.

<details><summary><b>Compare with your prediction</b></summary>

With 60 points the variance is much smaller, and the bias hardly changes. A higher order now costs less, and the best order goes from 3 to 5. So the best model depends on how much data you have.

</details>

To measure bias and variance we needed the true curve and thousands of samples. With real data you have one sample, and cross-validation estimates only the sum of the three terms.

## The F test and p-values

Cross-validation asks whether extra terms improve the predictions. A test asks a different question: could the improvement on the training data be chance?

Extra terms can only lower the residual sum of squares, RSS. Suppose that a big model has $K$ coefficients, and a small model leaves out $q$ of its columns. The **F statistic** compares the fall in RSS for each extra column with the big model's estimate of the noise variance:

$$F = \frac{(\text{RSS}_\text{small} - \text{RSS}_\text{big}) \,/\, q}{\text{RSS}_\text{big} \,/\, (N - K)} .$$

Useless columns tend to give an $F$ near 1. To judge a larger value, we simulate studies in which the small model is true, with independent Gaussian noise of one size. That assumption is the **null hypothesis**. The share of those studies whose $F$ is at least the observed one is the **p-value**. By custom, a p-value under 0.05 is called **statistically significant**. ([Lesson 16](16_categories.ipynb) uses the same test for categories.)

The simulation needs neither the true coefficients nor the size of the noise. Each target is a noise-free part plus noise, and the residuals are linear in the targets. Under the null hypothesis both models can fit the *noise-free part* exactly, so that part adds nothing to the residuals. The size of the noise cancels, because $F$ is a ratio. So we can use pure Gaussian noise as the targets. SciPy has the exact p-value, for comparison.
"""

# %%
from scipy import stats


def f_of(small, big, targets):
    """F for two design matrices, the smaller inside the bigger. One F for each column of targets."""
    rss = [np.sum((A @ (np.linalg.pinv(A) @ targets) - targets) ** 2, axis=0) for A in (small, big)]
    n, columns = big.shape
    return f_statistic(*rss, dropped=columns - small.shape[1], n=n, d=columns - 1)


full, powers = with_ones(X[train]), design_matrix(u / 46, 3)
comparisons = {
    "prostate: add age, lcp, gleason, pgg45": (full[:, [0, 1, 2, 4, 5]], full, y[train]),
    "ice to 2012: add a square": (powers[past, :2], powers[past, :3], extent[past]),
    "ice to 2025: add a square": (powers[:, :2], powers[:, :3], extent),
    "ice to 2025: then add a cube": (powers[:, :3], powers, extent),
}
rng = np.random.default_rng(0)
print(f"{'F':>45}  simulated p  exact p")
for name, (small, big, targets) in comparisons.items():
    n, K = big.shape
    F, by_chance = f_of(small, big, targets), f_of(small, big, rng.normal(size=(n, 20000)))
    exact = stats.f.sf(F, K - small.shape[1], n - K)
    print(f"{name:39}{F:6.2f}{np.mean(by_chance >= F):13.4f}{exact:9.4f}")

# %% [markdown]
r"""
### Question: `what_p_says` (1 point)

For the squared term through 2025, $p = 0.94$. What does that tell you?

- **a.** There is a 94% probability that the true trend has no squared term.
- **b.** If the trend were a line, a square would help this much or more 94% of the time.
- **c.** A line describes the trend well, so no curved model of any order will improve on it by much.
- **d.** In 94% of future years, the line will forecast better than the quadratic does.
"""

# %%
what_p_says = ...

# %%
check("what_p_says", what_p_says)

# %% [markdown]
r"""
In 2012 the squared term was highly significant, and its forecast was very bad. So a significant term need not improve a forecast. The ice declined faster for some years and then more slowly, and a cubic can draw that shape. But it explains the ice no more than the quadratic did. These p-values also assume that each year's noise is independent of the year before, which is doubtful for ice.

### P-values after a search

The first row of the table has a different problem. A p-value is valid for columns that were named *before* anyone looked at the targets. We chose those four predictors because their Z scores in lesson 05 were small.

How much can such a choice matter? We replace the prostate targets by pure noise, so that all eight predictors are useless. In each of 1,000 studies, we compute the p-value for each of the 70 ways to choose four.

**Predict.** If you always test the four that look most useful, how often will they be significant?
"""

# %%
studies = np.random.default_rng(0).normal(size=(67, 1000))
fours = combinations(range(1, 9), 4)
Fs = [f_of(np.delete(full, four, axis=1), full, studies) for four in fours]
p = stats.f.sf(Fs, 4, 67 - 9)  # a row for each choice of four, a column for each study

tested = {"named in advance": p, "most useful": p.min(axis=0), "least useful": p.max(axis=0)}
for name, values in tested.items():
    print(f"the four {name}: p < 0.05 in {np.mean(values < 0.05):.0%} of studies")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Only the first line keeps the promise of a p-value, that useless columns are significant in about one study in twenty.

Searching for the smallest p-value finds a significant one far more often.

</details>

Making many tests and reporting the best is the problem of **multiple testing**, and [lesson 18](18_diagnostics.ipynb) shows how to correct for it. Choosing the columns that look least useful has the opposite effect: the p-value comes out too large. Our $p = 0.17$ is of that second kind, so it does not show that the four predictors are useless.

That ends the main part of the lesson. You can go on to [lesson 13](13_dimensionality.ipynb), after the summary at the end of this page.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Going further: AIC and BIC

*This section needs the log-likelihood of [lesson 10](10_maximum_likelihood.ipynb).*

Instead of holding data out, you can take the training score and add a penalty for each parameter. Start from the log-likelihood, $-\beta E + \frac N2 \ln\beta - \frac N2 \ln 2\pi$. Call its largest value $\ln L$. At that maximum $\beta = 1/\text{MSE}$, where MSE is the training error. Since $E = \frac N2 \text{MSE}$, the first term is $-N/2$, and the other two add up to $-\frac N2 \ln(2\pi\,\text{MSE})$. So

$$-2 \ln L = N \ln(2\pi\, \text{MSE}) + N .$$

With $K$ fitted parameters, the **Akaike information criterion** and the **Bayesian information criterion** are

$$\text{AIC} = -2\ln L + 2K , \qquad \text{BIC} = -2\ln L + K \ln N .$$

Lower is better, and only differences between models on the same data matter. Both penalties are approximations for large $N$, which we quote without proof. AIC's penalty estimates how much better a model scores on its training data than on new data. So AIC has the same aim as leave-one-out. BIC's penalty is the larger one when $N \ge 8$. It comes from the evidence, in the next section.

### Exercise: `information_criteria` (2 points)

Return AIC and BIC, with all their constants. `coefficients` is how many coefficients the fit has. The noise level is fitted too, so here $K$ is one more than that. (The statsmodels library does not count the noise level, which shifts every model's score by the same amount.)
"""


# %%
def information_criteria(residuals, coefficients):
    """residuals, shape (N,), come from a fit with this many coefficients. Return AIC, BIC."""
    return ...


# %%
check("information_criteria", information_criteria)

# %% [markdown]
r"""
**Predict.** The next cell lets each criterion choose among the 256 prostate models. Which of them will keep fewer predictors?
"""

# %%
aic, bic = np.transpose(
    [selection.information_criteria(r[train], k + 1) for r, k in zip(misses, size, strict=True)]
)
print_choices({"AIC": aic.argmin(), "BIC": bic.argmin()})

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

You have seen both of these subsets before. AIC chooses the same seven predictors as leave-one-out. BIC, with its larger penalty, chooses the same two as the one-standard-error rule.

</details>

## Going further: the evidence (marginal likelihood)

*This section needs the prior and the posterior of [lesson 11](11_bayesian_fitting.ipynb).*

Lesson 11 left out the denominator of Bayes' theorem. It is called the **evidence**, or marginal likelihood:

$$p(\mathbf{t}) = \int p(\mathbf{t} \mid \mathbf{w})\, p(\mathbf{w})\, d\mathbf{w} .$$

It scores a model by the *average* likelihood of the curves in its prior, and not by the likelihood of its best curve.

We can avoid the integral by rearranging Bayes' theorem. For any $\mathbf{w}$ at all,

$$p(\mathbf{t}) = p(\mathbf{t} \mid \mathbf{w}) \times \frac{p(\mathbf{w})}{p(\mathbf{w} \mid \mathbf{t})} .$$

We know both Gaussians. The prior has mean 0 and variance $1/\alpha$ for each coefficient. The posterior has mean $\mathbf{m}$ and covariance $S$. Choose $\mathbf{w} = \mathbf{m}$, where the posterior's exponent is zero:

$$p(\mathbf{m}) = \frac{\alpha^{(M+1)/2}\, e^{-\alpha\|\mathbf{m}\|^2/2}}{(2\pi)^{(M+1)/2}} , \qquad p(\mathbf{m} \mid \mathbf{t}) = \frac{1}{(2\pi)^{(M+1)/2} \sqrt{\det S}} .$$

Divide the first by the second, and the powers of $2\pi$ cancel. A determinant is the product of the eigenvalues, and $S$ has $M + 1$ of them, so $\alpha^{M+1} \det S = \det(\alpha S)$. Take logarithms:

$$\ln p(\mathbf{t}) = \ln p(\mathbf{t} \mid \mathbf{m}) - \frac\alpha2 \|\mathbf{m}\|^2 + \frac12 \ln\det(\alpha S) .$$

The first term measures the fit. The other two are a penalty, the logarithm of the **Occam factor**. This factor is roughly the share of the prior that is still plausible after the data.

- $-\frac\alpha2 \|\mathbf{m}\|^2$ penalises coefficients that were unlikely under the prior, including $w_0$.
- In the last term, each eigenvalue of $S$ is the posterior's variance along one axis, and $1/\alpha$ is the prior's. So $\sqrt{\det(\alpha S)}$ is the posterior's width divided by the prior's width, multiplied over all the axes.

For large $N$, the posterior's widths shrink like $1/\sqrt N$. So each coefficient lowers $\ln p(\mathbf{t})$ by about $\frac12 \ln N$. Multiply by $-2$, and you have $\ln N$ for each coefficient, which is BIC's penalty.

### Question: `a_vaguer_prior` (1 point)

You want to assume as little as possible, so you take a prior that is already wide and make it far wider. What does that do to the evidence's choice of order?

- **a.** Nothing, because a wide prior leaves it all to the data.
- **b.** It favours high orders, which now have room to fit.
- **c.** It favours low orders, which waste less of their prior.
- **d.** Nothing, because every order's evidence falls equally.
"""

# %%
a_vaguer_prior = ...

# %%
check("a_vaguer_prior", a_vaguer_prior)

# %% [markdown]
r"""
## Going further: comparing the criteria

The explorer shows leave-one-out, AIC, BIC and the evidence on one sample of the sine. The evidence is given the true $\beta$. It is drawn as $-2 \ln p(\mathbf{t})$, so that lower is better for all four. On the right, each score has its own lowest value subtracted, so it touches zero at the order that it chooses.

**Predict.** With only 15 points, which criterion do you expect to choose high orders most often? Press **New sample** ten times at $N = 25$, and ten times at $N = 15$. Then move $\ln\alpha$ to both ends, to test your answer to the question above.
"""

# %% site={"N": "15, 50, 100", "ln α": "-12, -8, -2, 2", "New sample": 11}
explore.criteria()

# %% [markdown]
r"""
The line under the figure lists the four choices, and the order that really has the least test error.

<details><summary><b>Compare with your prediction</b></summary>

With 25 points, the criteria nearly always reject orders 0 to 2, and often disagree about the others. With 15 points, AIC often chooses order 7 or more, and BIC does so a little less often. Both assume a large $N$, and 15 is not large. Only the evidence depends on $\alpha$, and it depends on it strongly.

</details>

A few samples prove little, so the next cell takes 200 samples of 25 points each. It adds two more methods. One is the single validation set from the start of the lesson. The other, "hindsight", chooses the order with the least test error, which no real method can know. The last column is the average test error of the least-squares fit of the chosen order.
"""

# %%
rng, picks, errors = np.random.default_rng(0), {}, []
for seed in range(200):
    xs, ts = datasets.sine(25, seed=seed)
    scores = selection.score_orders(xs, ts, 9, alpha=0.005, beta=11.1)
    winners = {name: values.argmin() for name, values in scores.items()}
    errors.append(true_errors(xs, ts))
    winners |= {"one split": split_winner(xs, ts, rng), "hindsight": errors[-1].argmin()}
    for name, M in winners.items():
        picks.setdefault(name, []).append(M)

print(f"{'order chosen':14}" + "".join(f"{M:4}" for M in range(10)) + "  test RMS")
cost = {name: np.array(errors)[range(200), chosen].mean() for name, chosen in picks.items()}
for name, chosen in picks.items():
    counts = "".join(f"{count:4}" for count in np.bincount(chosen, minlength=10))
    print(f"{name:14}{counts}{cost[name]:10.3f}")

# %% [markdown]
r"""
AIC chooses orders 7 to 9 more often than BIC or leave-one-out do. The evidence seldom chooses the cubic, whose coefficients are large for this prior. It prefers order 4 or even 9, which can draw the same wave with smaller coefficients. Only the single split ever chooses an order below 3.

Here the disagreement costs little. On average, every method comes within 0.02 of hindsight. With 25 evenly spaced points, the orders from 3 upwards predict almost equally well. So treat the chosen order as a good order, and not as the true one.

## What you have learned

The test error is the sum of the squared bias, the variance and the noise, and cross-validation estimates that sum from one sample. You can trust it when every step that learns is inside the loop, and the held-out rows are like the cases that you must predict. Choosing the best of many models is such a step, so the winner's score is too optimistic. Keep a final test set when you can afford one.

| you want | use | it assumes that |
|---|---|---|
| the error on more cases like these | cross-validation | the rows are independent, and every step is inside the loop |
| the error of a forecast | forward validation at that horizon | future errors will be like past errors |
| to test terms that were named in advance | a p-value | the model of the noise is right |
| a quick ranking | AIC, or BIC for a smaller model | the same, and that there are many more points than parameters |
| the probability of the data under each model | the evidence | the prior describes what you really believe |

Eight predictors gave us 256 models, and a thousand useless predictors seemed to predict pure noise. What else goes wrong as the number of inputs grows? That is [lesson 13](13_dimensionality.ipynb).

## Key formulas

| name | formula |
|---|---|
| cross-validation error | $\sqrt{\frac1N \sum_n e_n^2}$, where $e_n$ comes from the fit without point $n$'s fold |
| hat matrix and leverage | $H = \Phi(\Phi^\top\Phi)^{-1}\Phi^\top$, and $h_n = H_{nn}$ |
| leave-one-out residual | $e_n = r_n / (1 - h_n)$ |
| one-standard-error rule | the simplest model with score ≤ best score + its standard error |
| bias-variance decomposition | $\mathbb{E}[(y - t)^2] = (\bar y - f)^2 + \mathbb{E}[(y - \bar y)^2] + \sigma^2$ |
| F statistic, for $q$ of $K$ coefficients | $\dfrac{(\text{RSS}_\text{small} - \text{RSS}_\text{big})/q}{\text{RSS}_\text{big}/(N - K)}$ |
| AIC and BIC, for $K$ parameters | $-2\ln L + 2K$, and $-2\ln L + K\ln N$ |
| log evidence | $\ln p(\mathbf{t} \mid \mathbf{m}) - \frac\alpha2 \mathbf{m}^\top\mathbf{m} + \frac12 \ln\det(\alpha S)$ |

**Read more.** Bishop, *Pattern Recognition and Machine Learning* (2006), section 3.4, on the evidence. Chapter 3 of *The Elements of Statistical Learning* has the prostate subsets. The chapter "Common pitfalls and recommended practices" of scikit-learn's user guide explains pipelines. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(12)

# %%
progress(12)
