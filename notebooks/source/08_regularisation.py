# %% [markdown]
r"""
# 08 · Overfitting and regularisation

In lesson 03, a polynomial of order 9 could have followed the sine almost exactly. Least squares chose a wild curve through ten noisy points instead. We solved that by going down to a cubic. But a table of medical measurements has no order to lower, and removing columns may remove useful information. Can we keep every coefficient and still prevent overfitting?

We can, by changing one line of the algebra.

**In this lesson you will learn to:**

- derive ridge regression, and write it in NumPy;
- choose the strength of a penalty with a validation set, and keep the test fair;
- prepare columns for a penalty, and get the same fit from scikit-learn;
- use other basis functions and the lasso (in "Going further").

*Two sittings of about 45 minutes, and a third for "Going further". You need lessons [03](03_closed_form.ipynb) to [05](05_prostate_cancer.ipynb). Only one optional section, "Shrinkage and effective degrees of freedom", needs more: the eigenvectors of lesson [06](06_cost_surface.ipynb).*

We return to the notation of lesson 03. The targets are $t$, the coefficients $\mathbf{w}$, the design matrix $\Phi$, and the sum-of-squares error $E$.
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
from course_utils.lessons.l08_regularisation import figures
from course_utils.maths.curves import design_matrix, rms
from course_utils.maths.linear import with_ones
from course_utils.maths.scaling import standardize
from course_utils.maths.shrinkage import degrees_of_freedom, lasso_path, ridge_path

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## Overfitting and the size of the coefficients

Here are lesson 03's training and test errors for Bishop's ten points. A new column gives the size of the largest coefficient.

**Predict.** Suppose that you had no test set. Could you tell from that column which fits predict badly?
"""

# %%
x, t = datasets.bishop()
x_test, t_test = datasets.sine(1000, seed=11, spacing="random")

print("M   training   test   largest |w|")
for M in range(10):
    fit = fit_polynomial(x, t, M)
    train, test = rms(fit.predict(x) - t), rms(fit.predict(x_test) - t_test)
    print(f"{M} {train:10.2f} {test:6.2f} {np.abs(fit.w).max():13,.1f}")

# %% [markdown]
r"""
Read the last two columns together, from order 3 down to order 9.

<details><summary><b>Compare with your prediction</b></summary>

Order 9 uses coefficients of a million to describe a wave of height 1. The reason is that, between 0 and 1, the powers of $x$ have very similar shapes. To make a sharp bend from them, you must add and subtract huge amounts that nearly cancel. The cubic follows the sine with coefficients of about 25. Following the *noise* needs far larger ones.

So it is tempting to use large coefficients as a test for overfitting. **That test does not work.** Order 8 has a coefficient of 36,000, and it predicts as well as the cubic.

</details>

The size of the coefficients depends on how we write the curve. The **Legendre polynomials** are another set of columns, $1$, $u$, $(3u^2 - 1)/2$ and so on, with $u = 2x - 1$. They can make exactly the same curves as the powers, but their shapes are very different from each other. Here is the same fit of order 9, written with those columns.
"""

# %%
legendre_columns = np.polynomial.legendre.legvander(2 * x - 1, 9)
legendre_w = np.linalg.lstsq(legendre_columns, t)[0]  # NumPy's least-squares fit

legendre_test = np.polynomial.legendre.legvander(2 * x_test - 1, 9) @ legendre_w
print(f"test error {rms(legendre_test - t_test):.2f}, largest |w| {np.abs(legendre_w).max():.1f}")

# %% [markdown]
r"""
It is the same bad curve, and now no coefficient is above 2.6. To detect overfitting, you need data that the fit has not seen.

## Learning curves: what more data can do

One cure for overfitting is more data. How much more?

**Predict.** Guess how many points order 9 needs before it predicts as well as the cubic.

The next cell fits 200 new training sets of each size. (`np.linalg.lstsq` can take many sets of targets at once.) A plot of the errors against the size of the training set is called a **learning curve**.
"""

# %%
rng = np.random.default_rng(0)
x_big, t_big = datasets.sine(5000, seed=1, spacing="random")  # to resolve small differences


def median_errors(M, N):
    """The medians, over 200 fits, of the training error, the test error and the largest |w|."""
    inputs = np.linspace(0, 1, N)
    Phi = design_matrix(inputs, M)
    T = datasets.true_curve(inputs) + rng.normal(0, 0.3, (200, N))  # one training set per row
    W = np.linalg.lstsq(Phi, T.T)[0].T  # one w per row
    train = rms(W @ Phi.T - T, axis=1)
    test = rms(W @ design_matrix(x_big, M).T - t_big, axis=1)
    return np.median(train), np.median(test), np.median(np.abs(W).max(axis=1))


sizes = [10, 12, 15, 20, 30, 50, 100, 300, 1000]
by_order = {M: np.array([median_errors(M, N) for N in sizes]) for M in [3, 9]}

# %%
print("test error at N =", *(f"{N:5}" for N in sizes))
for M, medians in by_order.items():
    print(f"order {M:<11}", *(f"{error:5.3f}" for error in medians[:, 1]))
print(f"largest |w| of order 9 on 1,000 points: {by_order[9][-1, 2]:,.0f}")
figures.learning_curves(sizes, by_order)

# %% [markdown]
r"""
Compare the two rows of test errors, from left to right.

<details><summary><b>Compare with your prediction</b></summary>

Order 9 equals the cubic at about a hundred points. After that it is slightly better, because a cubic cannot match a sine exactly. Its training error *rises* with $N$, because ten coefficients can fit less and less of the noise.

The best fit of all is order 9 on 1,000 points, and its largest coefficient is typically above 10,000. Once more, large coefficients do not prove that a fit is bad.

So this cure needs ten times the data, and each point may be a patient's operation, or a year of waiting for the next September.

</details>

More data are often costly, so we want a cure that works with ten points.

## Ridge regression: a penalty on the coefficients

Large coefficients are not a test, but they give us a way to control the fit. With these columns, a curve *needs* huge coefficients to pass through every noisy point, and it does not need them to follow the sine. So let us make large coefficients costly. Add a **penalty** to the error, and minimise the total:

$$\tilde E(\mathbf{w}) = \frac12 \sum_{n=1}^{N} \big(y(x_n, \mathbf{w}) - t_n\big)^2 + \frac{\lambda}{2} \sum_{j=1}^{M} w_j^2 .$$

The first term is $E(\mathbf{w})$, and the second is the penalty. The number $\lambda \ge 0$ ("lambda") sets the strength of the penalty. A coefficient now grows only while that lowers $E$ by more than it raises the penalty. Restricting a fit in such a way is called **regularisation**. This version, with squares, is **ridge regression**. (In neural networks it is called *weight decay*.)

The second sum starts at $j = 1$, so the intercept $w_0$ is not penalised. It only moves the curve up and down, and cannot make it bend. If we penalised it, adding 100 to every target would change the shape of the fit, when it should only raise the fit by 100.

Useful values of $\lambda$ cover many powers of ten, so the slider sets $\ln\lambda$. It starts at $\lambda = e^{-34}$, which is almost zero. First drag it slowly to $-12$, and watch which features of the curve disappear first.

**Predict.** Guess each of these results before you try it.

1. Stay at $-12$, and raise $M$ to 15. What will 16 coefficients do with ten points?
2. Go back to $M = 9$, and press **New sample** a few times. Will the best $\lambda$ stay the same?
3. Set the noise to 0. Will the best $\lambda$ be larger or smaller than before?
"""

# %% site={"ln λ": "-36 to 4 by 2, -23, -15, -7", "M": "3, 15", "noise": "0, 0.6", "New sample": 4}
explore.penalised_fit()

# %% [markdown]
r"""
The right panel shows the errors for every $\lambda$ at once, and the vertical line marks your $\lambda$. Read it from left to right, for Bishop's points and $M = 9$.

The sharp bends disappear first, because they need the largest coefficients. They have nearly gone by $\ln\lambda = -23$, where $\lambda$ is about $10^{-10}$. Then comes a long, flat range where the test error is as low as the cubic's. Above about $-6$, the penalty is too strong even for the coefficients that the sine needs, and the curve underfits. The training error rises all the way, because least squares had already made it as small as possible.

<details><summary><b>Compare with your prediction</b></summary>

At $\ln\lambda = -12$, every order from 3 up does about equally well, and even 16 coefficients give a smooth curve. So $\lambda$ now controls the flexibility, as $M$ did before. The best $\lambda$ changes from sample to sample, but any $\ln\lambda$ from $-15$ to $-7$ is usually almost as good. With no noise there is nothing to overfit, and the best $\lambda$ is far smaller.

</details>

## The normal equations for ridge

To minimise $\tilde E$, set its gradient to zero. Lesson 03 found the gradient of $E$, which is $\Phi^\top(\Phi\mathbf{w} - \mathbf{t})$. The penalty's derivative with respect to $w_j$ is $\lambda w_j$ for $j \ge 1$, and 0 for $w_0$. As a vector that is $\lambda P\mathbf{w}$, where $P$ is the identity matrix with its top left entry set to zero. So

$$\Phi^\top\Phi\mathbf{w} - \Phi^\top\mathbf{t} + \lambda P\mathbf{w} = \mathbf{0} ,$$

and collecting the terms in $\mathbf{w}$,

$$\big(\Phi^\top\Phi + \lambda P\big)\,\mathbf{w} = \Phi^\top\mathbf{t} .$$

These are the normal equations, with $\lambda$ added to each diagonal entry except the first.

Least squares needs $M + 1$ distinct inputs to have a single solution. How, then, did the explorer fit 16 coefficients to ten points? Take a solution $\mathbf{w}$, and move away from it by any step $\mathbf{v}$. Multiply out the squares in $\tilde E(\mathbf{w} + \mathbf{v})$. The terms that are linear in $\mathbf{v}$ add up to $\mathbf{v}^\top$ times the gradient, which is zero at $\mathbf{w}$. What remains is

$$\tilde E(\mathbf{w} + \mathbf{v}) = \tilde E(\mathbf{w}) + \frac12 \|\Phi\mathbf{v}\|^2 + \frac\lambda2 \sum_{j \ge 1} v_j^2 .$$

Neither of the last two terms can be negative, so $\mathbf{w}$ is a minimum. Another minimum would need a step that makes both terms zero. With $\lambda > 0$, the last term is zero only if $v_1, \dots, v_M$ are all zero. Then $\Phi\mathbf{v}$ is $v_0$ times the ones column, so the middle term is zero only if $v_0$ is zero too. No such step exists. **Ridge has exactly one solution**, even with few rows, and even if one column is a copy of another.

### Exercise: `ridge_by_hand` (1 point)

Fit the line $w_0 + w_1 x$ to $(x, t) = (-1, 1)$, $(0, 2)$ and $(1, 6)$, with $\lambda = 2$. Use pencil and paper, and answer with `[w0, w1]`.
"""

# %%
ridge_by_hand = ...

# %%
check("ridge_by_hand", ridge_by_hand)

# %% [markdown]
r"""
### Exercise: `ridge` (3 points)

The derivation never used the fact that the columns are powers. So write it for any design matrix, in lesson 05's letters: `X` for $\Phi$, and `y` for the targets. Return the $\mathbf{w}$ that minimises $\frac12\|X\mathbf{w} - \mathbf{y}\|^2 + \frac{\lambda}{2}\sum_{j \ge 1} w_j^2$. The argument is called `lam` because `lambda` is a Python keyword.
"""


# %%
def ridge(X, y, lam):
    """X has shape (N, M+1) and starts with its ones column. y has shape (N,). Return w, (M+1,)."""
    return ...


# %%
check("ridge", ridge)

# %%
grid = np.linspace(0, 1, 200)
Phi = design_matrix(x, 9)

if yours := ready(ridge=ridge):
    by_penalty = {ln_lam: yours.ridge(Phi, t, np.exp(ln_lam)) for ln_lam in [-18, -6, 0]}
    figures.ridge_fits(x, t, by_penalty)

# %% [markdown]
r"""
### Question: `endless_penalty` (1 point)

What does the fitted curve become as $\lambda$ grows without limit?

- **a.** The flat line at zero, whatever the targets are.
- **b.** The straight line that least squares would fit.
- **c.** The flat line at the mean of the training targets.
- **d.** The flat line at the height that $w_0$ had at $\lambda = 0$.
"""

# %%
endless_penalty = ...

# %%
check("endless_penalty", endless_penalty)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Choosing the penalty with a validation set

The training error cannot choose $\lambda$, because it is always lowest at $\lambda = 0$. A setting like $\lambda$ or $M$, which controls the fit but is not chosen by the fit, is called a **hyperparameter**.

In the explorer you chose $\lambda$ by looking at the test error. That is fine for a demonstration. But [lesson 01](01_regression_problem.ipynb) warned that if the test set chooses the model, the test error is too optimistic. If you keep the $\lambda$ with the lowest test error, you have fitted $\lambda$ to the test set.

So the choice needs its own held-out rows, like the years that lesson 04's backtest used to choose an order. Split the data into three sets, before you fit anything:

| set | its job | how often it is used |
|---|---|---|
| training set | fits $\mathbf{w}$ | once for each $\lambda$ |
| **validation set** | chooses $\lambda$ | once for each $\lambda$ |
| test set | measures the final curve | once |

### Exercise: `validation_errors` (3 points)

For each $\lambda$ in `lams`, fit ridge to the training rows and find the RMS error of its predictions on the validation rows. You can call your own `ridge`, and `rms(residuals)`.
"""


# %%
def validation_errors(X, y, X_val, y_val, lams):
    """X and X_val start with their ones columns. Return one RMS error for each λ in lams."""
    return ...


# %%
check("validation_errors", validation_errors)

# %% [markdown]
r"""
Suppose that we had measured twenty points, and kept ten of them for validation. Your function chooses $\lambda$, and only then do we use the test set.
"""

# %%
x_val, t_val = datasets.sine(10, seed=2, spacing="random")
Phi_test = design_matrix(x_test, 9)
ln_lams = np.arange(-30, 0, 0.5)
lams = np.exp(ln_lams)

if yours := ready(ridge=ridge, validation_errors=validation_errors):
    errors = yours.validation_errors(Phi, t, design_matrix(x_val, 9), t_val, lams)
    best = errors.argmin()
    w = yours.ridge(Phi, t, lams[best])
    print(f"chosen ln λ = {ln_lams[best]:.1f}; test error {rms(Phi_test @ w - t_test):.2f}")

    on_training = yours.validation_errors(Phi, t, Phi, t, lams)
    figures.validation_curve(ln_lams, on_training, errors)

# %% [markdown]
r"""
An error measured on ten points is very noisy, so one good result could be luck. Let us repeat the whole procedure 500 times, with new training and validation sets each time.

**Predict.** In how many of the 500 runs do you expect ridge to beat least squares?

The course's `ridge_path` does the fitting. It returns one row of coefficients for each $\lambda$.
"""

# %%
runs = []
for run in range(500):
    _, t_run = datasets.sine(10, seed=1000 + run)
    x_val, t_val = datasets.sine(10, seed=2000 + run, spacing="random")
    W = ridge_path(Phi, t_run, lams)
    scores = rms(W @ design_matrix(x_val, 9).T - t_val, axis=1)
    chosen = W[scores.argmin()]
    plain = np.linalg.lstsq(Phi, t_run)[0]
    runs.append([scores.min(), rms(Phi_test @ chosen - t_test), rms(Phi_test @ plain - t_test)])

winning_score, with_ridge, without = np.transpose(runs)
print(f"median test error without a penalty: {np.median(without):.2f}")
print(f"median test error with the chosen λ: {np.median(with_ridge):.2f}")
print(f"ridge wins in {np.sum(with_ridge < without)} of the {len(runs)} runs")
print(f"median validation error of the chosen λ: {np.median(winning_score):.2f}")

# %% [markdown]
r"""
The first three lines compare the two methods on the test set.

<details><summary><b>Compare with your prediction</b></summary>

Even with only ten validation points, ridge beats least squares nearly every time. The choice is easy here because the flat range is so long: $\lambda$ can be a thousand times too small and do little harm.

</details>

The second and fourth lines describe the same curves, but the validation error is lower than the test error. It is the lowest of sixty noisy scores, so it is low partly by luck. Once a set has been used to choose, it no longer gives a fair estimate. The number to report is the test error.

### Question: `still_a_fair_test` (1 point)

You have chosen $\lambda$ on the validation set. After which of these further steps is the test error still a fair estimate of the error on new data? Give every letter that applies<notebook>, as in `"bc"`</notebook>.

- **a.** You refit at that $\lambda$ on the training and validation rows together, and then test.
- **b.** You choose a $\lambda$ in the same way for each order, and keep the order that tests best.
- **c.** You try a thousand more values of $\lambda$ on the validation set, and then test the best.
- **d.** You test, dislike the result, and change the model until the test error looks better.
"""

# %%
still_a_fair_test = ...

# %%
check("still_a_fair_test", still_a_fair_test)

# %% [markdown]
r"""
## Ridge and the units of the columns

Least squares gives the same predictions in any units of measurement. Does ridge?

### Question: `change_of_units` (1 point)

One of your columns is a length in metres. You convert it to millimetres, and refit ridge with the same $\lambda$. What happens?

- **a.** Nothing: its coefficient rescales and the predictions stay the same.
- **b.** The column is shrunk more, as its values are now larger.
- **c.** Every column is shrunk more, as $\lambda$ has in effect grown.
- **d.** The column is shrunk less, as its coefficient is now smaller.
"""

# %%
change_of_units = ...

# %%
check("change_of_units", change_of_units)

# %% [markdown]
r"""
The usual practice is to standardise the columns before you fit ridge, as in lesson 05. Then the fit does not depend on the units that someone happened to choose. Take the means and standard deviations from the training rows alone, because they are part of the model. (We did not standardise the powers of $x$, since all of them run from 0 to 1.)

Ridge coefficients are pulled towards zero on purpose, so on average they miss the true values: they are **biased**. In exchange they vary less from one study to the next. That helps prediction most when the predictors are strongly correlated ([lesson 18](18_diagnostics.ipynb)). It also means that the standard errors of lesson 05 and the intervals of [lesson 17](17_intervals.ipynb) do not apply to them.

## Ridge in scikit-learn

Books and libraries differ in what they call $\lambda$. Before you use someone else's value, find out what they minimised:

| who | minimises | to match our fit |
|---|---|---|
| `lam` in `fit_polynomial` and `fit_linear` | $E + \frac{\lambda}{2}\sum_{j \ge 1} w_j^2$ | this is ours |
| Bishop, or ours with `penalize_intercept=True` | $E + \frac{\lambda}{2}\sum_{j \ge 0} w_j^2$ | no exact match: $w_0$ shrinks too |
| a penalty added to lesson 05's mean cost, $J = E/N$ | $J + \frac{\lambda'}{2}\sum_{j \ge 1} w_j^2$ | $\lambda' = \lambda / N$ |
| scikit-learn's `Ridge` | $2E + \texttt{alpha}\sum_{j \ge 1} w_j^2$ | `alpha` $= \lambda$ |

scikit-learn is the usual Python library for such models. It minimises twice our $\tilde E$, which gives the same coefficients. It adds its own intercept, so leave out the ones column.
"""

# %%
from sklearn.linear_model import Lasso, Ridge

lam = np.exp(-6)
model = Ridge(alpha=lam).fit(Phi[:, 1:], t)
library_w = np.append(model.intercept_, model.coef_)

print("scikit-learn:", *(f"{value:z6.2f}" for value in library_w))
print("ours:        ", *(f"{value:z6.2f}" for value in ridge_path(Phi, t, [lam])[0]))

# %% [markdown]
r"""
That ends the main part of the lesson. If you stop here, go to "What you have learned", at the end.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Going further

### Gaussian basis functions

The columns of $\Phi$ can be any fixed functions of the input. They are called **basis functions**, and the set of them is a **basis**:

$$y(x, \mathbf{w}) = w_0 + \sum_{j=1}^{M} w_j\,\phi_j(x) .$$

The model is still linear in $\mathbf{w}$, so your `ridge` fits it with no change. Powers are an awkward basis, because each one affects the whole curve: to improve the fit in one place, you must change it everywhere. A **Gaussian basis function** acts only near its centre $c_j$. It is a smooth bump with height 1 and width $s$:

$$\phi_j(x) = \exp\left(-\frac{(x - c_j)^2}{2s^2}\right) .$$

The explorer uses nine of them and an intercept, so it has ten coefficients as before.

**Predict.** What will the curve do between the points if the width is very small? How large will the coefficients be if the width is large and $\lambda$ is small?
"""

# %%
explore.bump_fit()

# %% [markdown]
r"""
Each grey curve is one basis function times its coefficient. The fit is their sum, plus $w_0$.

<details><summary><b>Compare with your prediction</b></summary>

Narrow basis functions give spikes, and between the spikes the curve returns to $w_0$. Very wide ones have similar shapes, as the powers did, so with a small $\lambda$ they get large coefficients that nearly cancel. When the width is close to the distance between centres, each coefficient controls its own part of the curve, and they all stay small.

</details>

Far from every centre, all the basis functions are nearly zero, and the curve becomes flat at $w_0$. A polynomial would grow without limit there. The flat curve looks safer, but it has no more information about that region. Notice also that $\ln\lambda = -3$ works well here, and was too strong for the powers. A good $\lambda$ for one basis may be bad for another. [Lesson 20](20_splines.ipynb) builds the most widely used local basis, the splines.

### Exercise: `gaussian_basis` (2 points)

Build the design matrix: a ones column, and then one column for each centre. `width` is $s$. The cell after the check uses <notebook>your function</notebook><site>a correct `gaussian_basis`</site> to fit a hundred basis functions to the ten points.
"""


# %%
def gaussian_basis(x, centres, width):
    """x has shape (N,) and centres has shape (M,). Return Phi, of shape (N, M+1)."""
    return ...


# %%
check("gaussian_basis", gaussian_basis)

# %%
if yours := ready(ridge=ridge, gaussian_basis=gaussian_basis):
    centres = np.linspace(0, 1, 100)
    at_points, on_grid = (yours.gaussian_basis(inputs, centres, 0.1) for inputs in (x, grid))
    curves = {lam: on_grid @ yours.ridge(at_points, t, lam) for lam in [1e-8, 1.0]}
    figures.weak_and_strong_penalty(x, t, grid, curves)

# %% [markdown]
r"""
### Shrinkage and effective degrees of freedom

This section uses the eigenvectors of [lesson 06](06_cost_surface.ipynb). If you have not met them, skip to the paragraph that starts "So ridge keeps". It gives the idea, and you can ignore its formula.

A hundred basis functions with a strong penalty can be less flexible than nine with no penalty. So the number of coefficients no longer measures flexibility, and we need a better measure.

First remove the intercept from the problem. Centre $\mathbf{t}$, and every column except the ones, by subtracting its mean. The first of the ridge equations has no $\lambda$ in it, and now says $N w_0 = 0$. So drop the ones column, and call the remaining matrix $C$. Every remaining coefficient is penalised, so $P$ becomes the identity $I$. The equations for ridge, and those for the least-squares solution $\mathbf{w}_\text{LS}$, have the same right-hand side:

$$(C^\top C + \lambda I)\,\mathbf{w} = C^\top\mathbf{t} = C^\top C\,\mathbf{w}_\text{LS} .$$

Let $\mathbf{v}_i$ be the eigenvectors of $C^\top C$. The letter $\lambda$ is already in use, so call their eigenvalues $e_i$. Write both solutions as sums of eigenvectors: $\mathbf{w} = \sum_i a_i \mathbf{v}_i$ and $\mathbf{w}_\text{LS} = \sum_i b_i \mathbf{v}_i$. The matrix $C^\top C$ just multiplies $\mathbf{v}_i$ by $e_i$, so the equation becomes

$$\sum_i (e_i + \lambda)\,a_i\,\mathbf{v}_i = \sum_i e_i\,b_i\,\mathbf{v}_i .$$

The eigenvectors are perpendicular to each other, so the two sides must agree along each one:

$$a_i = \frac{e_i}{e_i + \lambda}\,b_i .$$

Where $e_i$ is far above $\lambda$, the data determine that component well, and ridge hardly changes it. Where $e_i$ is far below $\lambda$, a little noise can change the component a lot, and ridge almost removes it.

So ridge keeps only a fraction of each component of the least-squares solution. This is called **shrinkage**. The sum of the fractions, $\sum_i e_i / (e_i + \lambda)$, is the **effective degrees of freedom**: roughly, how many coefficients the fit is really using. For our polynomial it falls from 9 to 0 as $\lambda$ grows. (We do not count the intercept. And these are the degrees of freedom that the fit *uses*; those of lesson 17 are the ones *left* for the residuals.)
"""

# %%
for ln_lam in [-36, -25, -18, -6, 0]:
    print(f"ln λ = {ln_lam:3}: {degrees_of_freedom(Phi, np.exp(ln_lam)):.1f} degrees of freedom")

# %% [markdown]
r"""
At $\ln\lambda = -6$, our polynomial of order 9 has 3.4 degrees of freedom, little more than a cubic's 3.

### The lasso and shrinkage paths

If you penalise the absolute values of the coefficients, and not their squares, you have the **lasso**:

$$E(\mathbf{w}) + \lambda \sum_{j \ge 1} |w_j| .$$

It looks like a small change. The next figure tries both methods on the eight standardised predictors of lesson 05's prostate data. Each line is a **shrinkage path**: the value of one coefficient as $\lambda$ grows. Recall that `lcp` got a negative coefficient there, although it rises with the target.

**Predict.** What will each penalty do to `lcp`? Which coefficient will stay large the longest?
"""

# %% site={"ln λ": "-3 to 8 by 0.5", "follow": "all"}
explore.shrinkage_paths()

# %% [markdown]
r"""
The dots mark your $\lambda$. Choose a predictor under **follow** to highlight its path in both panels.

<details><summary><b>Compare with your prediction</b></summary>

Under ridge, the coefficient of `lcp` crosses zero and becomes positive. To see why, think of two predictors that are nearly the same. Coefficients of 3 and $-1$ give nearly the same predictions as 1 and 1, but their squares add up to 10 and not 2. So ridge shares an effect among correlated predictors, where least squares may give them opposite signs. One coefficient can grow while the sum of the squares shrinks, and none stays at zero.

Under the lasso, the coefficients reach exactly zero, one after another, and `lcavol` is the last. So the lasso *selects* predictors.

</details>

### Soft thresholding: the lasso with one coefficient

Take the smallest possible problem, with one coefficient whose least-squares value is $z$. Scale its column so that the squares of its entries add up to 1. Then $E$ is $\frac12 (w - z)^2$ plus a constant, and the lasso's problem is

$$\text{minimise} \quad \tfrac12 (w - z)^2 + \lambda |w| .$$

With ridge's penalty, $\frac{\lambda}{2} w^2$, the derivative would be $w - z + \lambda w$, which is zero at $w = z / (1 + \lambda)$. The slope of that penalty, $\lambda w$, gets smaller as $w$ nears zero, so it never brings $w$ all the way there. The slope of the lasso's penalty keeps its size, $\lambda$. For $w > 0$ the derivative is $w - z + \lambda$. This is zero at $w = z - \lambda$, provided that this value really is positive.

### Exercise: `soft_threshold` (2 points)

Finish the argument for $w < 0$, and for the values of $z$ that neither case covers. Return the minimising $w$ for each entry of `z`.
"""


# %%
def soft_threshold(z, lam):
    """z has shape (K,), and lam is a positive number. Return w, of shape (K,)."""
    return ...


# %%
check("soft_threshold", soft_threshold)

# %%
if yours := ready(soft_threshold=soft_threshold):
    z = np.linspace(-3, 3, 121)
    figures.shrinkage_rules(z, by_ridge=z / (1 + 1), by_lasso=yours.soft_threshold(z, 1.0))

# %% [markdown]
r"""
### Ridge and the lasso on the prostate data

With several columns, the lasso has no closed form. `lasso_path` applies your rule to one coefficient at a time, with the others fixed, and repeats until nothing changes. This method is called **coordinate descent**.

The explorer showed test errors, so we must not choose $\lambda$ from it. We use the settings of *The Elements of Statistical Learning*. For ridge, that is 5 effective degrees of freedom. For the lasso, $\sum_{j \ge 1} |w_j|$ is 0.375 of its least-squares value, which reproduces the book's table. The next cell computes both measures for 400 values of $\lambda$. Then `np.interp` finds the $\lambda$ at which each has the value that we want.
"""

# %%
table, names = datasets.prostate(), datasets.PROSTATE_PREDICTORS
training, held_out = table[table.train], table[~table.train]
X, X_test = map(with_ones, standardize(training[names].to_numpy(), held_out[names].to_numpy()))
y, y_test = training.lpsa.to_numpy(), held_out.lpsa.to_numpy()

w_plain = np.linalg.lstsq(X, y)[0]
penalties = np.linspace(40, 1, 400)  # falling, so that both measures rise, as np.interp needs
share = np.abs(lasso_path(X, y, penalties)[:, 1:]).sum(axis=1) / np.abs(w_plain[1:]).sum()
lam_ridge = np.interp(5, degrees_of_freedom(X, penalties), penalties)
lam_lasso = np.interp(0.375, share, penalties)
fits = np.vstack([w_plain, ridge_path(X, y, [lam_ridge]), lasso_path(X, y, [lam_lasso])])

# %%
print(f"{'':9}   plain   ridge   lasso")
labels = ["λ", "intercept", *names, "test MSE"]
rows = [[0, lam_ridge, lam_lasso], *fits.T, np.mean((fits @ X_test.T - y_test) ** 2, axis=1)]
for label, row in zip(labels, rows, strict=True):
    print(f"{label:9}" + "".join(f"{value:z8.3f}" for value in row))

# %% [markdown]
r"""
Both have a lower test error than plain least squares, and the lasso uses only half of the predictors. But thirty test patients are too few to rank errors as close as these. The safer conclusion is that a much smaller model does about as well on this test. A zero does not show that a predictor is unrelated to the target: `lcp` gets one, and its correlation with `lpsa` is 0.49. (Our coefficients differ a little from the book's, because it standardises over all 97 rows.)

scikit-learn's `Lasso` adds its penalty to the mean cost $J$. So here, unlike in `Ridge`, you must divide $\lambda$ by $N$.
"""

# %%
library_lasso = Lasso(alpha=lam_lasso / len(y), tol=1e-10).fit(X[:, 1:], y)
print("scikit-learn's lasso:", *(f"{value:z.3f}" for value in library_lasso.coef_))

# %% [markdown]
r"""
### Reproducing Bishop's table

Table 1.2 of Bishop's book prints ridge coefficients for our ten points, in columns headed $\ln\lambda = -18$ and $\ln\lambda = 0$. He penalises $w_0$, so here we do too. These are the first five coefficients of each column.
"""

# %%
book = {-18: [0.35, 4.74, -0.77, -31.97, -3.89], 0: [0.13, -0.05, -0.06, -0.05, -0.03]}

for label, match in [(-18, -16.081), (0, 2.3)]:
    print(f"book at {label:7}" + "".join(f"{value:8.2f}" for value in book[label]))
    for ln_lam in (label, match):
        w = fit_polynomial(x, t, 9, lam=np.exp(ln_lam), penalize_intercept=True).w
        print(f"ours at {ln_lam:7}" + "".join(f"{value:8.2f}" for value in w[:5]))

# %% [markdown]
r"""
The book's columns are ridge fits, but at $\ln\lambda = -16.081$ and about $2.3$. This is our own finding, not a published correction, and it does not affect the book's argument. If your code disagrees with that table, your code may be right.

## What you have learned

You can now use a very flexible model on few data, and control it with one number. Ridge adds $\lambda$ to the diagonal of the normal equations. A validation set chooses $\lambda$. A test set that took no part in any choice measures the result. [Lesson 12](12_model_selection.ipynb) shows how to validate when you cannot spare half of your data, and [lesson 20](20_splines.ipynb) uses a penalty to make a curve smooth.

We chose the penalty only because it seemed reasonable. Why squares, and what does $\lambda = e^{-18}$ *mean*? And how far can you trust a penalised curve at each $x$? Both questions need probability. [Lesson 09](09_probability.ipynb) teaches it, and [lesson 11](11_bayesian_fitting.ipynb) uses it to answer them.

## Key formulas

| name | formula |
|---|---|
| ridge regression | minimise $E(\mathbf{w}) + \frac\lambda2 \sum_{j \ge 1} w_j^2$ |
| normal equations for ridge | $(\Phi^\top\Phi + \lambda P)\,\mathbf{w} = \Phi^\top\mathbf{t}$, where $P$ is the identity with its first entry set to 0 |
| Gaussian basis function | $\phi_j(x) = \exp\big(-(x - c_j)^2 / (2s^2)\big)$ |
| effective degrees of freedom | $\sum_i e_i / (e_i + \lambda)$, where $e_i$ are the eigenvalues of $C^\top C$ and $C$ holds the centred columns |
| lasso | minimise $E(\mathbf{w}) + \lambda \sum_{j \ge 1} \lvert w_j \rvert$ |

**Read more.** Bishop, *Pattern Recognition and Machine Learning* (2006), section 1.1. Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, chapter 3, for ridge and the lasso on the prostate data. The [glossary](reference/glossary.ipynb) has this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(8)

# %%
progress(8)
