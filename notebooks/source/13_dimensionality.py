# %% [markdown]
r"""
# 13 · The curse of dimensionality

Suppose that the hospital behind the prostate table calls with an offer: fifty more measurements on each of the same patients, for free. Some may be useful and some not. It seems that they can do no harm, since a fit is free to ignore them. Do you accept?

Decide now, and we will try it at the end. On the way you will count what each new input costs, and meet two facts about space that nobody guesses from living in three dimensions.

**In this lesson you will learn to:**

- count the coefficients of a polynomial, and the cells of a grid, with many inputs
- work out where the volume lies, and how far apart points are, in many dimensions
- build a $k$-nearest-neighbours predictor, and measure how it depends on the number of inputs
- judge whether a method can work on a table with many columns

*Two sittings of about 45 minutes. You need the prostate data of [lesson 05](05_prostate_cancer.ipynb), ridge regression from [08](08_regularisation.ipynb), expectation and variance from [09](09_probability.ipynb), and bias and variance from the second sitting of [12](12_model_selection.ipynb).*
"""

# %%
import numpy as np

from course_utils import check, datasets, explore, hint, practice, progress, ready, solution
from course_utils.lessons.l13_dimensionality import figures
from course_utils.maths import dimensions
from course_utils.maths.bases import product_basis
from course_utils.maths.curves import rms
from course_utils.maths.linear import with_ones
from course_utils.maths.scaling import standardize
from course_utils.maths.shrinkage import lasso_path, ridge_path

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## Polynomials in many inputs

A row with $D$ inputs is a point $\mathbf{x} = (x_1, \dots, x_D)$, and $D$ is the **dimension** of the space of inputs. (Lesson 05 called it $d$. In this lesson a subscript on $x$ picks an input, and not a row.) The sine had $D = 1$, and a prostate patient has $D = 8$.

A cubic worked well on the sine, so let us try one on the patients. A polynomial of order $M$ in several inputs has a term for every product of at most $M$ of them. With $D = 2$ and $M = 2$:

$$y = w_0 + w_1 x_1 + w_2 x_2 + w_3 x_1^2 + w_4 x_1 x_2 + w_5 x_2^2 .$$

A term like $x_1 x_2$ is an **interaction**: it lets the effect of one input depend on the value of another. ([Lesson 16](16_categories.ipynb) shows how to read one.) How many terms are there in general?

Add factors of 1 to each term, until it has exactly $M$ factors. Now draw $D + 1$ boxes in a row: one for the 1, and one for each input. It takes $D$ bars to separate them. For each factor of the term, put a star in that factor's box:

| term | with $M$ factors | stars and bars |
|---|---|---|
| $1$ | $1 \cdot 1$ | $\star \star \mid \; \mid$ |
| $x_1$ | $1 \cdot x_1$ | $\star \mid \star \mid$ |
| $x_1 x_2$ | $x_1 \cdot x_2$ | $\mid \star \mid \star$ |
| $x_2^2$ | $x_2 \cdot x_2$ | $\mid \; \mid \star \star$ |

Every term gives one sequence of $M$ stars and $D$ bars, and every such sequence gives one term. So count the sequences. There are $(D + M)!$ ways to put $D + M$ symbols in order, where $n! = 1 \times 2 \times \dots \times n$. Reordering the stars among themselves changes nothing, and the same is true of the bars. So divide by $M!$ and by $D!$. The result is a **binomial coefficient**:

$$\binom{D + M}{M} = \frac{(D + M)!}{D!\,M!} .$$

For $D = M = 2$ that is $24 / 4 = 6$, as above.

### Exercise: `coefficient_count` (1 point)

Count the coefficients, including $w_0$. You may import `math`.
"""


# %%
def coefficient_count(D, M):
    """D ≥ 1 and M ≥ 0 are integers. Return the number of coefficients."""
    return ...


# %%
check("coefficient_count", coefficient_count)

# %%
if yours := ready(coefficient_count=coefficient_count):
    for D in [1, 8, 58, 1000]:
        print(f"a cubic with D = {D:4} has {yours.coefficient_count(D, 3):11,.0f} coefficients")

# %% [markdown]
r"""
For a cubic, cancelling $D!$ leaves $(D + 1)(D + 2)(D + 3)/6$. That is about $D^3/6$ when $D$ is large, so twice as many inputs need nearly eight times as many coefficients. For any fixed order, the count grows like $D^M$.

We have 67 training patients. `product_basis` builds the design matrix with every term, as scikit-learn's `PolynomialFeatures` does.

**Predict.** Which order, from 0 to 3, will predict the test patients best?
"""

# %%
table, names = datasets.prostate(), datasets.PROSTATE_PREDICTORS
training, held_out = table[table.train], table[~table.train]
Z, Z_test = standardize(training[names].to_numpy(), held_out[names].to_numpy())
y, y_test = training.lpsa.to_numpy(), held_out.lpsa.to_numpy()

print("M   coefficients   training MSE   test MSE")
for M in range(4):
    Phi, Phi_test = product_basis(Z, M), product_basis(Z_test, M)
    w = np.linalg.lstsq(Phi, y)[0]  # the minimum-norm w, if several fit equally well
    train, test = np.mean((Phi @ w - y) ** 2), np.mean((Phi_test @ w - y_test) ** 2)
    print(f"{M} {len(w):14} {train:14.2f} {test:10.2f}")

# %% [markdown]
r"""
Read the last column, and remember that order 0 always predicts the mean of the training targets.

<details><summary><b>Compare with your prediction</b></summary>

Order 1 is the best. The quadratic, with 45 coefficients, is already no better than predicting the mean. The cubic has 165 coefficients and fits every training patient exactly. Its test error is ten times that of the mean. On the sine, only much higher orders overfitted like this.

</details>

## Dividing the space into cells

Perhaps the problem is in the polynomials. Here is a method with no formula at all. Cut each input's range into a few equal parts, called **bins**. This cuts the space into **cells**. To predict, take the mean target of the training points in the same cell.

With 5 bins, one input makes 5 cells, two make 25, and $D$ inputs make $5^D$. This growth is exponential, so in the end it is faster than any power of $D$. And $N$ points can occupy at most $N$ cells.

### Exercise: `occupied_cells` (2 points)

Every entry of `X` lies in $[0, 1)$, and each axis is cut into `bins` equal parts. Count the cells that hold at least one row. For example, with 2 bins the rows $(0.1, 0.7)$, $(0.4, 0.9)$ and $(0.6, 0.2)$ occupy two cells. Do it without building the grid, which may be enormous.
"""


# %%
def occupied_cells(X, bins):
    """X has shape (N, D), and bins is an integer. Return the number of cells that hold a row."""
    return ...


# %%
check("occupied_cells", occupied_cells)

# %%
if yours := ready(occupied_cells=occupied_cells):
    points, Ds = np.random.default_rng(0).random((1000, 8)), np.arange(1, 9)
    figures.occupied_share(Ds, [yours.occupied_cells(points[:, :D], 5) / 5**D for D in Ds])

# %% [markdown]
r"""
With up to three inputs, a thousand points occupy almost every cell. With eight there are 390,625 cells, so more than 99.7% of them must be empty. A new point almost always falls in an empty cell, where the method has no prediction.

Now try the coarsest possible grid on the patients. Each measurement is either above its median or not, which makes $2^8 = 256$ cells.
"""

# %%
medians = np.median(Z, axis=0)
seen = (medians < Z).tolist()
alone = np.array([kind not in seen for kind in (medians < Z_test).tolist()])
print(f"{alone.sum()} of {len(alone)} test patients are in a cell with no training patient")

# %% [markdown]
r"""
Even on this coarse grid, half of the new patients are unlike every training patient. The data needed to cover a space grow exponentially with its dimension. This fact, with the problems that follow from it, is called the **curse of dimensionality**.

## Volume in high dimensions

Peel an orange, removing the outer 5% of its radius. You lose about a seventh of its volume. What share would you lose from an orange with 100 dimensions?

Here is a second question. Draw $D$ independent *standard* Gaussian numbers, with mean 0 and variance 1, and use them as the coordinates of a point. The density is highest at the centre. With $D = 100$, how close to the centre will the closest of 4,000 such points be?

**Predict.** Make both guesses, then raise $D$ to 100. The figure calls the peel a **shell**.
"""

# %% site={"D": "1 to 10, 15 to 100 by 5", "ε": "0.01, 0.1, 0.25"}
explore.thin_shell()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

In 100 dimensions the orange is 99.4% peel. And none of the 4,000 Gaussian points is within a distance of 7 of the centre.

</details>

We derive the left panel first, and come to the right panel after the exercise.

A **ball** is the set of all points within some distance $r$ of a centre. Enlarging a shape by a factor $r$ stretches each of its $D$ directions by $r$. So the ball's volume is $V r^D$, where $V$ is the volume of the *unit* ball, of radius 1. A shell of thickness $\varepsilon$ is the unit ball without an inner ball of radius $1 - \varepsilon$. Its share of the volume is

$$\frac{V - V (1 - \varepsilon)^D}{V} = 1 - (1 - \varepsilon)^D .$$

However thin the shell is, this tends to 1 as $D$ grows.

In a table of independent inputs, too, most rows are near an edge. Take one input, with no tied values, and rank a new patient among the 67 training patients. He is equally likely to take any of the 68 places, so the chance that he is the highest or the lowest is only $2/68$. But to be inside the data, he must avoid the ends of *all* $D$ ranges. With 58 independent inputs, the chance of that is $(66/68)^{58} = 0.18$. For four patients in five you would be extrapolating, as you were with the sea ice in lesson 04.

### Exercise: `half_the_orange` (1 point)

In $D = 200$ dimensions, what thickness $\varepsilon$ of shell holds exactly half of a unit ball's volume? Give an expression, or four decimal places.
"""

# %%
half_the_orange = ...

# %%
check("half_the_orange", half_the_orange)

# %% [markdown]
r"""
## Concentration of distances

The Gaussian points are far from the centre too. Probability is density times volume, and there is almost no volume near the centre. We can work out where the points are. By Pythagoras, the squared distance from the centre is

$$r^2 = x_1^2 + x_2^2 + \dots + x_D^2 .$$

Each $x_i$ has mean 0 and variance 1, so $\mathbb{E}[x_i^2] = 1$. We use one fact without proof: a standard Gaussian has $\mathbb{E}[x_i^4] = 3$. Then the variance of $x_i^2$ is

$$\mathbb{E}\big[(x_i^2 - 1)^2\big] = \mathbb{E}[x_i^4] - 2\,\mathbb{E}[x_i^2] + 1 = 2 .$$

Expectations add, and lesson 09 showed that the variances of independent terms add too. So $r^2$ has mean $D$ and variance $2D$. Its standard deviation is $\sqrt{2D}$.

For large $D$, that is small compared with the mean, so $r$ is near $\sqrt{D}$. The derivative of $r^2$ is $2r$. So a small change in $r$ makes a change in $r^2$ that is $2\sqrt{D}$ times as large. Divide by that factor, and the standard deviation of $r$ is about

$$\frac{\sqrt{2D}}{2\sqrt{D}} = \frac{1}{\sqrt2} \approx 0.71 .$$

That is why the histogram moved to the right and hardly changed its width. The points lie in a shell whose radius grows with $D$, while its thickness stays the same. When the spread of a random quantity becomes tiny compared with its size, we say that it **concentrates**.

### Question: `two_patients` (1 point)

Patients have 100 independent measurements, each a standard Gaussian. So nearly all of them are at a distance of about 10 from the "average patient" at the centre. You pick two patients at random. How far are they from each other?

- **a.** Nearly always between 12 and 16.
- **b.** Anywhere from 0 to 20, about equally often.
- **c.** Nearly always between 8 and 12.
- **d.** Nearly always between 18 and 22.
"""

# %%
two_patients = ...

# %%
check("two_patients", two_patients)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## k nearest neighbours

There is a simple remedy for empty cells: use the closest training points, wherever they are. [Lesson 01](01_regression_problem.ipynb) tried this with the single closest point, and each prediction then carried all the noise of one reading. Instead, average the targets of the **$k$ nearest neighbours**. The variance of the noise in the prediction falls from $\sigma^2$ to $\sigma^2/k$.

With $k = 5$ and plenty of data, the RMS test error on the sine is $\sqrt{0.3^2 + 0.3^2/5} = 0.33$. That is close to the noise floor of 0.3, the error that even the true curve makes.

So we have a good method, which assumes only that nearby inputs have similar targets. (scikit-learn calls it `KNeighborsRegressor`.) To use it with $D$ inputs, we must first say what "near" means.

### Exercise: `distances` (2 points)

The **Euclidean distance** between points $\mathbf{a}$ and $\mathbf{b}$ is $\sqrt{\sum_i (a_i - b_i)^2}$. Find it from every row of `A` to every row of `B`. You may use loops.
"""


# %%
def distances(A, B):
    """A has shape (K, D) and B has shape (N, D). Return shape (K, N): one row for each row of A."""
    return ...


# %%
check("distances", distances)

# %% [markdown]
r"""
### Exercise: `neighbour_average` (2 points)

For each row of `X_new`, predict the mean target of the `k` nearest rows of `X`. There are no ties. You can call your `distances`. `np.argsort` gives the positions that would sort an array: for `[30, 10, 20]` it gives `[1, 2, 0]`.
"""


# %%
def neighbour_average(X, t, X_new, k):
    """X has shape (N, D), t has shape (N,) and X_new has shape (K, D). Return shape (K,)."""
    return ...


# %%
check("neighbour_average", neighbour_average)

# %% [markdown]
r"""
## Nearest neighbours with useless inputs

Return to the sine, with one change. There are 100 training points, each with $D$ inputs drawn uniformly between 0 and 1, and

$$t = \sin(2\pi x_1) + \text{noise} .$$

Only the first input matters, but the method does not know that. A new point has $x_1 = 0.25$, where the sine has its peak of 1. Rings mark its five nearest neighbours. The curve shows the prediction as its $x_1$ moves and its other inputs stay fixed.

Raising $D$ adds useless inputs, and moves no dot in the left panel.

**Predict.** How many useless inputs does it take to pull the prediction at the peak down to about 0.5: nearer 5, 15 or 45? Decide, then raise $D$, and try several samples.
"""

# %% site={"D": "1 to 6, 8, 10, 15, 16, 20 to 50 by 10, 45, 46", "New sample": 5}
explore.lost_neighbours()

# %% [markdown]
r"""
Watch how far the rings are from the vertical line, and then look at the histogram.

<details><summary><b>Compare with your prediction</b></summary>

With one input, the rings are all at the peak. About five useless inputs are enough to halve the prediction, on average over many samples. At $D = 50$ the rings are spread across the picture. They were chosen mostly because they match the new point in 49 inputs that do not matter.

</details>

The histogram shows the cause. A squared distance is again a sum of $D$ independent terms. Its mean grows like $D$, and its standard deviation only like $\sqrt{D}$. So the distances concentrate: at $D = 50$ the nearest point is about two thirds as far away as the farthest. The one term that matters is a small part of the sum.

Could more data bring the neighbours closer? A small cube of side $\ell$ holds a share $\ell^D$ of the unit cube, and so about $N\ell^D$ of the points. To hold $k$ points it needs

$$\ell = (k / N)^{1/D} .$$

For 5 points out of 100, that is 0.05 in one dimension and 0.74 in ten. This "neighbourhood" covers three quarters of every axis, which is most of a cycle of the sine.

### Question: `ten_times_the_data` (1 point)

With $D = 20$, you collect ten times as many points and keep $k$ the same. What happens to the side $\ell$?

- **a.** It falls to about a tenth of what it was.
- **b.** It falls to about a third of what it was.
- **c.** It falls to about nine tenths of what it was.
- **d.** It stays at exactly the length that it was.
"""

# %%
ten_times_the_data = ...

# %%
check("ten_times_the_data", ten_times_the_data)

# %% [markdown]
r"""
<notebook>Your own predictor can show</notebook><site>This predictor can show</site> how much more data helps. The next cell gives it up to 1,000 training points, with 1, 5 and 20 inputs.

**Predict.** Which would you rather have: 30 points with only the useful input, or 1,000 points with that input among twenty?
"""


# %%
def sine_among(D, seed, N=300):
    """N points with D inputs, of which only the first matters."""
    rng = np.random.default_rng(seed)
    X = rng.random((N, D))
    return X, datasets.true_curve(X[:, 0]) + rng.normal(0, 0.3, N)


if yours := ready(neighbour_average=neighbour_average):
    sizes, by_dimension = [30, 100, 300, 1000], {}
    for D in [1, 5, 20]:
        X, t = sine_among(D, seed=0, N=1100)  # the last 100 are the test set
        misses = [yours.neighbour_average(X[:N], t[:N], X[1000:], 5) - t[1000:] for N in sizes]
        by_dimension[D] = rms(misses, axis=1)
    figures.learning_curves(sizes, by_dimension)

# %% [markdown]
r"""
Compare the left end of the curve for $D = 1$ with the right end of the curve for $D = 20$.

<details><summary><b>Compare with your prediction</b></summary>

The 30 points give the lower error, and they do so in nearly every sample.

</details>

## Additive models

Do other methods suffer as much? We give three of them 100 training points of the same problem:

- the average of five neighbours;
- the full cubic, with all its interactions;
- an **additive** cubic, which is a sum of one cubic in each input. It has the terms $x_i$, $x_i^2$ and $x_i^3$ and no interactions, so it has $3D + 1$ coefficients.

Each method runs on 20 new data sets at each $D$.

**Predict.** Rank the three methods at $D = 10$.
"""


# %%
def neighbour_error(X, t):
    """Train on the first 100 rows, and test on the rest."""
    return rms(dimensions.neighbour_average(X[:100], t[:100], X[100:], 5) - t[100:])


def least_squares_error(Phi, t):
    return rms(Phi[100:] @ np.linalg.lstsq(Phi[:100], t[:100])[0] - t[100:])


def three_errors(X, t):
    U = X - 0.5
    full, additive = product_basis(U, 3), with_ones(np.hstack([U, U**2, U**3]))
    return neighbour_error(X, t), least_squares_error(full, t), least_squares_error(additive, t)


Ds = np.arange(1, 11)
errors = np.array([[three_errors(*sine_among(D, seed)) for seed in range(20)] for D in Ds])
neighbours, full, additive = np.median(errors, axis=1).T
wins = np.bincount(errors[-1].argmin(axis=1), minlength=3)
for name, error, won in zip(["neighbours", "full", "additive"], errors[-1].T, wins, strict=True):
    print(f"D = 10, {name:10}: median error {np.median(error):.2f}, best on {won} of 20 data sets")

guessing = np.sqrt(0.5 + 0.3**2)  # predicting the mean: the sine's variance plus the noise's
figures.three_methods(Ds, neighbours, full, additive, guessing)

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The error of the neighbours rises towards that of predicting the mean. In the terms of [lesson 12](12_model_selection.ipynb), their problem is mostly bias: they average over points that are not alike.

The full cubic's problem is mostly variance. It is worst at $D = 6$ and $7$, where its 84 and 120 coefficients are nearest in number to the 100 points. Beyond that, many cubics fit the points exactly, and `lstsq` returns the one with the smallest coefficients. [Lesson 14](14_arithmetic.ipynb) explains why that lowers the error again.

The error of the additive cubic hardly grows. It assumes that the inputs act separately. So every one of the 100 points tells it about $x_1$, however far away that point is in the other inputs. It needs no neighbours. (The splines of [lesson 20](20_splines.ipynb) can be added up in the same way, one for each input.)

</details>

The additive model's assumption, that the inputs act separately, happens to be true here. If the target were $(x_1 - \frac12)(x_2 - \frac12)$, an additive model could not beat the mean with any amount of data.

## Structure and intrinsic dimension

Regression on real tables with many columns often works, for two reasons. You have just seen the first: real targets often have **structure**. They are roughly linear, or roughly additive, or depend on only a few inputs. A model that assumes the right structure needs far less data.

The second reason is that real inputs seldom fill their space. A photograph of a teapot on a turntable has a million pixels. But if only the angle changes, all such photographs lie along one curve in that space of a million dimensions. The number of quantities that really vary is the **intrinsic dimension**.

To see whether this matters, keep the sine and make two hidden inputs. The method sees only $D$ columns, and each is a different random mixture of the two.

**Predict.** Will the neighbours do as badly with 50 such columns as with 50 independent ones?
"""


# %%
def mixtures(D, seed):
    hidden, t = sine_among(2, seed)
    return hidden @ np.random.default_rng(seed + 100).normal(size=(2, D)), t


def median_error(make, D):
    return np.median([neighbour_error(*make(D, seed)) for seed in range(20)])


print(" D   independent   mixtures of two")
for D in [2, 10, 50]:
    independent, mixed = median_error(sine_among, D), median_error(mixtures, D)
    print(f"{D:2} {independent:13.2f} {mixed:17.2f}")

# %% [markdown]
r"""
Read down each column of the table.

<details><summary><b>Compare with your prediction</b></summary>

With independent inputs the error doubles. With mixtures it does not grow at all: fifty of them are as easy as two plain inputs. The points lie on a plane inside the large space, and the method only measures distances within that plane.

</details>

The patients' measurements are neither independent nor mixtures of two. Lesson 05 found that large cancers also tend to have spread and to look abnormal. So many combinations of the eight measurements hardly ever occur. To see the effect, we shuffle each column separately. That keeps the column's values, and removes its relation to the other columns.
"""


# %%
def typical_gap(points):
    """The mean distance from a point to the nearest other. Column 0 is its distance to itself."""
    return np.sort(dimensions.distances(points, points), axis=1)[:, 1].mean()


rng = np.random.default_rng(0)
shuffled = [typical_gap(rng.permuted(Z, axis=0)) for _ in range(200)]
print(f"distance to the nearest patient: {typical_gap(Z):.2f}")
print(f"in 200 shuffled tables: {min(shuffled):.2f} to {max(shuffled):.2f}")

# %% [markdown]
r"""
The real patients are closer together than those of any shuffled table. Correlated columns help here, although they make single coefficients uncertain, as [lesson 18](18_diagnostics.ipynb) shows.

### Question: `kind_tables` (2 points)

Each of these tables has 500 rows and 40 standardised columns. On which of them should five neighbours predict well? Give every letter that applies.

- **a.** The columns are independent, and the target is a smooth function of the first alone.
- **b.** The columns are thermometers in one room, and the target follows its warmth.
- **c.** The columns are independent, and the target is the sum of all forty, so none is useless.
- **d.** The columns are smooth functions of an arm's two joint angles, and so is the target.
"""

# %%
kind_tables = ...

# %%
check("kind_tables", kind_tables)

# %% [markdown]
r"""
## The hospital's offer: columns of pure noise

Take the worst case, in which the new measurements are pure noise. We add them to the real eight, and fit three linear models:

- plain least squares;
- ridge regression, whose penalty is $\frac\lambda2 \sum_j w_j^2$;
- the **lasso**, whose penalty is $\lambda \sum_j |w_j|$. This penalty sets weak coefficients to exactly zero. Lesson 08's "Going further" shows why, but you do not need that here.

We keep $\lambda = 23$ for ridge and $\lambda = 14$ for the lasso. These are lesson 08's values for the eight real columns, rounded, and we do not choose them again. Each point in the figure is the median over 30 draws of the noise.

**Predict.** With fifty columns of noise, which of the three models will still be better than predicting the mean?
"""


# %%
def with_noise_columns(extra, seed):
    """The training MSE of least squares, and then the test MSE of all three models."""
    noise = np.random.default_rng(seed).normal(size=(97, extra))
    X = with_ones(np.hstack([Z, noise[:67]]))
    X_test = with_ones(np.hstack([Z_test, noise[67:]]))
    W = np.vstack([np.linalg.lstsq(X, y)[0], ridge_path(X, y, [23]), lasso_path(X, y, [14])])
    train = np.mean((X @ W[0] - y) ** 2)
    tests = np.mean((W @ X_test.T - y_test) ** 2, axis=1)
    return [train, *tests]


extras = [0, 10, 20, 30, 40, 50]
scores = np.array([[with_noise_columns(extra, seed) for seed in range(30)] for extra in extras])

labels = ["least squares, training", "least squares, test", "ridge, test", "lasso, test"]
typical = dict(zip(labels, np.median(scores, axis=1).T, strict=True))
for label, mse in typical.items():
    print(f"{label:24} {mse[0]:.2f} with none, {mse[-1]:.2f} with fifty")
figures.noise_columns(extras, typical, guessing=np.mean((y.mean() - y_test) ** 2))

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Least squares was free to ignore the new columns, and it did not. In lesson 12 we searched for columns that matched the target by chance. Here nobody searches. Among only 67 patients, every column of noise matches the target a little, and the fit uses each match. Its training error falls almost to zero, while its test error rises to more than three times that of predicting the mean.

Ridge limits the damage. The lasso assumes that few columns matter, which is true here, and its test error hardly changes.

</details>

Whenever you add many columns, you also need an assumption about them, such as "few columns matter". Then check the resulting model on held-out rows. Fifty more *patients* would have been the safer offer.

## What you have learned

With $D$ inputs, the number of coefficients of a polynomial grows like $D^M$, and the number of cells grows exponentially. Almost all the volume is near the edge. Distances become almost equal, so the nearest point is not very near.

Two things can still make a fit work: structure in the target, or a low intrinsic dimension. When someone shows you a model with more inputs than rows, ask which of the two they rely on.

So far we have blamed bad fits on the data or on the model, and trusted the computer to solve the equations. Can a correct formula return wrong digits? That is [lesson 14](14_arithmetic.ipynb).

## Key formulas

| name | formula |
|---|---|
| coefficients of a polynomial of order $M$ in $D$ inputs | $\binom{D + M}{M} = \frac{(D + M)!}{D!\,M!}$ |
| coefficients of an additive polynomial | $MD + 1$ |
| cells of a grid with $b$ bins on each axis | $b^D$ |
| share of a unit ball in a shell of thickness $\varepsilon$ | $1 - (1 - \varepsilon)^D$ |
| distance of a standard Gaussian point from the centre, for large $D$ | about $\sqrt{D}$, with standard deviation $1/\sqrt2$ |
| Euclidean distance | $\sqrt{\sum_i (a_i - b_i)^2}$ |
| side of a cube that holds $k$ of $N$ uniform points | $\ell = (k/N)^{1/D}$ |

**Read more.** Bishop, *Pattern Recognition and Machine Learning* (2006), chapter 1, on the curse of dimensionality. Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, chapter 3, for shrinkage on the prostate data. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(13)

# %%
progress(13)
