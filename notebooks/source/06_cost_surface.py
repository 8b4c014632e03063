# %% [markdown]
r"""
# 06 · The cost surface

In lesson 02 you tried to fit a cubic with four sliders, and got stuck. Every slider made things worse, whichever way you pushed it, and yet a far better curve existed. Where were you, that every direction seemed to lead up?

A picture answers the question. Give each possible set of coefficients a place on a map and let its cost be the height of the ground there. Fitting then becomes a search for the lowest point of a surface.

**In this lesson you will learn to:**

- draw the cost as a surface over the coefficients, and read its contours
- decide whether that surface can have more than one low point
- find its shape from the eigenvalues of the Hessian
- measure that shape by the condition number, and change it

*Two sittings of about 45 minutes. You need the normal equations of [lesson 03](03_closed_form.ipynb), the sea ice of [lesson 04](04_sea_ice.ipynb), the $\boldsymbol\theta$ notation and standardising of [lesson 05](05_prostate_cancer.ipynb), and a pencil. Eigenvalues are explained from the beginning.*
"""

# %%
import numpy as np

from course_utils import check, datasets, explore, hint, practice, progress, ready, solution
from course_utils.lessons.l06_cost_surface import figures
from course_utils.maths import descent
from course_utils.maths.curves import design_matrix
from course_utils.maths.linear import with_ones

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## The cost as a function of the slope

Our data set is small enough to hold in your head: the points $(1, 1)$, $(2, 2)$ and $(3, 3)$. The model is a line, $h(x) = \theta_0 + \theta_1 x$, and its cost on $n$ points is

$$J(\boldsymbol\theta) = \frac{1}{2n} \sum_{i=1}^{n} \big( h(x^{(i)}) - y^{(i)} \big)^2 .$$

You can see that the best line is $\boldsymbol\theta = [0, 1]$, with $J = 0$. Today we care about all the other lines. Here is the flat one, $\boldsymbol\theta = [0, 0]$:

| $x$ | target $y$ | prediction $h(x)$ | residual | squared |
|---|---|---|---|---|
| 1 | 1 | 0 | −1 | 1 |
| 2 | 2 | 0 | −2 | 4 |
| 3 | 3 | 0 | −3 | 9 |

The squares add up to 14, so $J([0, 0]) = 14/6 = 7/3 \approx 2.33$.

### Exercise: `cost_by_hand` (1 point)

The line $\boldsymbol\theta = [0, 0.5]$ is halfway between the flat line and the perfect one. Guess whether its cost is halfway too. Then make the same table on paper, and give $J([0, 0.5])$ as a fraction or to two decimal places.
"""

# %%
cost_by_hand = ...

# %%
check("cost_by_hand", cost_by_hand)

# %% [markdown]
r"""
**Predict.** You now know the cost of three slopes: 0, 0.5 and 1. Sketch them as three dots, with slope across and cost up, and guess where the dot for slope 1.5 goes. Then try it below. The intercept is held at zero.
"""

# %%
explore.cost_of_slope()

# %% [markdown]
r"""
Look at the axes of the two panels, because everything today depends on keeping them apart. On the left $\theta_1$ is fixed and $x$ varies: that is one model. On the right the data are fixed and $\theta_1$ varies: that is every model. **A whole line on the left is a single point on the right.**

<details><summary><b>Compare with your prediction</b></summary>

Slopes 0.5 and 1.5 cost the same, and the curve is a parabola.

</details>

We can also find the whole curve by algebra. Since $y = x$ at our points, each residual is $(\theta_1 - 1)x$, and so

$$J = \frac{(\theta_1 - 1)^2 (1 + 4 + 9)}{6} = \frac{7}{3} (\theta_1 - 1)^2 .$$

The cost grows with the square of the distance from the best slope.

### Exercise: `cost` (2 points)

Write $J$ for any number of predictors. Each row of `X` is one point, and its prediction is $h = \sum_j \theta_j x_j$. In lesson 05 you added the column of ones yourself. In this lesson and the next, **`X` already starts with it**.
"""


# %%
def cost(X, y, theta):
    """X has shape (n, d+1), y has shape (n,), theta has shape (d+1,). Return J, one number."""
    return ...


# %%
check("cost", cost)

# %% [markdown]
r"""
## The cost surface and its contours

With two coefficients, each line is a point on a plane, with $\theta_0$ along one side and $\theta_1$ along the other. The height $J$ above that plane is the **cost surface**.
"""

# %%
X = with_ones(np.array([1.0, 2.0, 3.0]))
y = np.array([1.0, 2.0, 3.0])

figures.surface_and_contours(X, y)

# %% [markdown]
r"""
It is a bowl, stretched into a long valley. The right panel shows it from above, as a map would. Each **contour** joins points of equal height, and the star is the bottom. The parabola that you just explored is the cut through this surface along $\theta_0 = 0$.

**Predict.** The line $[0.5, 1.5]$ is close to the star, and the line $[2, 0]$ is three times as far away. Which has the lower cost? Drag the diamond to each<notebook>; once you have clicked it, the arrow keys move it too</notebook><site>, or use the sliders</site>. The dashed oval is the contour that you are standing on. Then travel slowly along the length of the ovals, and watch what the line does.
"""

# %% site={"θ₀": "-3 to 3 by 0.25", "θ₁": "-1 to 3 by 0.25"}
explore.cost_contours()

# %% [markdown]
r"""
The text under the figure gives the three residuals as well as $J$. Compare the residuals of the two lines, and their signs.

<details><summary><b>Compare with your prediction</b></summary>

The distant line costs 0.33, and the near one 1.21. Distance on the map is a poor guide to height, because direction matters so much.

Along the valley, the line turns about the middle of the data. A higher intercept comes with a lower slope, the two changes nearly cancel at $x = 1, 2, 3$, and the residuals stay small. Across the valley, intercept and slope rise together and the whole line lifts off the points.

</details>

### Question: `same_contour` (1 point)

Two values of $\boldsymbol\theta$ lie on the same contour. What must be true of them?

- **a.** They are equally far from the best $\boldsymbol\theta$.
- **b.** Their lines have the same residuals.
- **c.** Their lines have the same RMS error.
- **d.** Their lines are parallel to each other.
"""

# %%
same_contour = ...

# %%
check("same_contour", same_contour)

# %% [markdown]
r"""
### Exercise: `cost_grid` (2 points)

To draw a map you compute the height at every point of a grid. Return a table of $J$ for every pairing of an intercept with a slope. Give it **one row for each slope and one column for each intercept**, which is the layout that matplotlib's `contour` expects. Call your own `cost`.
"""


# %%
def cost_grid(X, y, intercepts, slopes):
    """X has shape (n, 2), ones first. Return J, of shape (len(slopes), len(intercepts))."""
    return ...


# %%
check("cost_grid", cost_grid)

# %% [markdown]
r"""
The next cell uses <notebook>your function</notebook><site>a correct `cost_grid`</site> on two more data sets. In the middle panel the targets are changed, and in the right one the inputs are moved 2 to the left.

**Predict.** Which change do you expect to alter the *shape* of the ovals?
"""

# %%
if yours := ready(cost_grid=cost_grid):
    tables = {
        "the three points": (X, y),
        "targets 1, −1, 0": (X, np.array([1.0, -1.0, 0.0])),
        "inputs −1, 0, 1": (with_ones(X[:, 1] - 2), y),
    }
    intercepts, slopes = np.linspace(-3, 4, 57), np.linspace(-2.5, 3, 45)
    grids = {name: yours.cost_grid(*table, intercepts, slopes) for name, table in tables.items()}
    figures.three_maps(intercepts, slopes, grids)

# %% [markdown]
r"""
All three maps have the same scale, and their contours are at the same heights above the star. So you can compare the shapes directly.

<details><summary><b>Compare with your prediction</b></summary>

New targets move the ovals to a new place, unchanged. Moving the inputs turns them and makes them nearly round.

</details>

A little algebra will explain both maps, and answer another question first.

## Convexity and the Hessian: is it always a bowl?

Real landscapes have hollows halfway up the mountain, where a walker in fog could believe that she had reached the bottom. With the nine coefficients of the prostate model we cannot look for hollows by eye, so we need an argument.

Lesson 03 took a step away from the best coefficients. We can make the same calculation from anywhere. Stand at any $\boldsymbol\theta$, where the residuals are $\mathbf{r} = X\boldsymbol\theta - \mathbf{y}$. Pick a direction $\mathbf{v}$, of length 1, and walk a distance $s$. The residuals become $\mathbf{r} + sX\mathbf{v}$. Their sum of squares is their squared length, which multiplies out like $(a + b)^2$:

$$\|\mathbf{r} + sX\mathbf{v}\|^2 = \|\mathbf{r}\|^2 + 2s\,\mathbf{v}^\top X^\top \mathbf{r} + s^2\,\mathbf{v}^\top X^\top X\,\mathbf{v} .$$

Divide by $2n$:

$$J(\boldsymbol\theta + s\mathbf{v}) = J(\boldsymbol\theta) + s\,\frac{\mathbf{v}^\top X^\top \mathbf{r}}{n} + \frac{s^2}{2}\,\mathbf{v}^\top H \mathbf{v}, \qquad H = \frac{X^\top X}{n} .$$

So every straight walk traces a parabola in $s$. The number that multiplies $s$ is how steeply the ground rises as you start. The second derivative, $\mathbf{v}^\top H \mathbf{v}$, is how quickly that steepness changes, and is called the **curvature** in the direction $\mathbf{v}$. The matrix $H$ is the **Hessian**. Its entries are the second derivatives $\partial^2 J / \partial\theta_j \partial\theta_k$, and they are the same wherever you stand.

Since $\mathbf{v}^\top X^\top X \mathbf{v} = (X\mathbf{v})^\top (X\mathbf{v})$, the curvature equals $\|X\mathbf{v}\|^2 / n$. That is a sum of squares, so it is never negative. A surface that never curves downwards, in any direction, is **convex**. A **local minimum** is a point with no lower point near it, such as the bottom of a hollow. On a convex surface, every local minimum is as low as the surface goes. To see why, suppose that some point is lower than you, and walk straight to it. A path that started level or uphill, and never curved downwards, could not end lower than it began. So this one must start by going down, and you were not at a local minimum.

### Question: `twin_columns` (1 point)

A table has each patient's height twice, in metres and in centimetres, and you use both as predictors. What does the cost surface look like?

- **a.** A trough with a level floor, along which all the fits tie.
- **b.** Two separate dips of equal depth, one for each column.
- **c.** A very narrow bowl, which still has one lowest point.
- **d.** A saddle, which falls without limit in one direction.
"""

# %%
twin_columns = ...

# %%
check("twin_columns", twin_columns)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Eigenvectors: the axes of the bowl

Now stand at the bottom, $\boldsymbol\theta^\star$. The normal equations say that $X^\top \mathbf{r} = \mathbf{0}$ there, so the middle term vanishes:

$$J(\boldsymbol\theta^\star + s\mathbf{v}) = J(\boldsymbol\theta^\star) + \frac{s^2}{2}\,\mathbf{v}^\top H \mathbf{v} .$$

The whole shape of the bowl is in $H$, which is made from the inputs alone. That is why new targets could only move the ovals.

Each entry of $H$ is one column of $X$ times another, averaged over the rows. For a line the columns are 1 and $x$. Writing a bar for an average,

$$H = \begin{pmatrix} 1 & \bar{x} \\ \bar{x} & \overline{x^2} \end{pmatrix}, \quad \text{which for our three points is} \quad \begin{pmatrix} 1 & 2 \\ 2 & 14/3 \end{pmatrix} .$$

The figure below cuts the bowl along $\mathbf{v}$, at an angle that you choose: 0° changes only the intercept, and 90° only the slope. It also draws the vector $H\mathbf{v}$, which usually points somewhere else.

**Predict.** Guess the angles of the steepest and the flattest cut, and then find them. What does $H\mathbf{v}$ do there? Use the arrow keys when you are close.
"""

# %%
explore.bowl_slice()

# %% [markdown]
r"""
The right panel is the cost along the cut. The narrower that parabola, the greater the curvature, and the text under the figure gives its value.

<details><summary><b>Compare with your prediction</b></summary>

The curvature is greatest, 5.55, at 66.25°, and least, 0.12, at 156.25°. Those two directions are at right angles, and they are the only ones in which $H\mathbf{v}$ lines up with $\mathbf{v}$. In the steep one it is long, and in the flat one it shrinks almost to a dot.

</details>

### Eigenvalues and eigenvectors

A direction that a matrix stretches without turning is an **eigenvector**, and the stretch $\lambda$ is its **eigenvalue**:

$$H\mathbf{v} = \lambda\mathbf{v} .$$

You have just found two by hand. For a $\mathbf{v}$ of length 1, the curvature is $\mathbf{v}^\top H \mathbf{v} = \lambda\,\mathbf{v}^\top \mathbf{v} = \lambda$, so their eigenvalues are 5.55 and 0.12.

To find them without a slider, rewrite the equation as $(H - \lambda I)\mathbf{v} = \mathbf{0}$, where the identity matrix $I$ has ones on its diagonal and zeros elsewhere. So $H - \lambda I$ is $H$ with $\lambda$ taken off each diagonal entry. A 2 × 2 matrix can send a non-zero vector to zero only if one of its rows is a multiple of the other. That happens when its **determinant**, the product of the diagonal entries minus the product of the other two, is zero. For example:

$$H = \begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}: \qquad (2 - \lambda)(2 - \lambda) - 1 \cdot 1 = 0, \quad \text{so } \lambda = 3 \text{ or } 1 .$$

Check it: this $H$ turns $(1, 1)$ into $(3, 3)$, and leaves $(1, -1)$ as it is.

We borrow one fact from linear algebra. A symmetric matrix, as every Hessian is, has as many eigenvectors as it has rows, and they can be chosen at right angles to each other. So you can reach any point by walking from the bottom a distance $a_1$ along $\mathbf{v}_1$, and then $a_2$ along $\mathbf{v}_2$. Put that whole displacement in place of $s\mathbf{v}$, and let $H$ stretch each part:

$$J - J(\boldsymbol\theta^\star) = \tfrac12 (a_1 \mathbf{v}_1 + a_2 \mathbf{v}_2)^\top (\lambda_1 a_1 \mathbf{v}_1 + \lambda_2 a_2 \mathbf{v}_2) = \tfrac12 \lambda_1 a_1^2 + \tfrac12 \lambda_2 a_2^2 .$$

The mixed terms drop out because $\mathbf{v}_1^\top \mathbf{v}_2 = 0$, and the cost splits into two separate parabolas. *The eigenvectors are the axes of the bowl, and the eigenvalues are its curvatures along them.*

Hold $J$ fixed and this is the equation of an ellipse. To climb a height $c$ along one axis you need $\tfrac12 \lambda a^2 = c$, or $a = \sqrt{2c/\lambda}$. A quarter of the curvature makes the contour twice as long.

### Exercise: `eigenvalues_by_hand` (1 point)

Find both eigenvalues of $H = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix}$ on paper. Give them as a list, the larger first.
"""

# %%
eigenvalues_by_hand = ...

# %%
check("eigenvalues_by_hand", eigenvalues_by_hand)

# %% [markdown]
r"""
NumPy does this for symmetric matrices of any size. `eigh` returns the eigenvalues, smallest first, and the eigenvectors as columns; `eigvalsh` returns the eigenvalues alone. Here is the bowl of the three points.
"""

# %%
eigenvalues, eigenvectors = np.linalg.eigh([[1, 2], [2, 14 / 3]])
for value, (across, up) in zip(eigenvalues, eigenvectors.T, strict=True):
    print(f"curvature {value:.2f} at {np.degrees(np.arctan2(up, across)) % 180:.0f}°")

# %% [markdown]
r"""
## The condition number

One number sums up how far a bowl is from round: its **condition number**,

$$\kappa = \frac{\lambda_{\max}}{\lambda_{\min}} .$$

A round bowl has $\kappa = 1$. The contours are $\sqrt\kappa$ times as long as they are wide, so ours, with $\kappa = 46$, are about 7 to 1.

### Exercise: `bowl_condition` (2 points)

Return $\kappa$ of the Hessian, for any number of predictors.
"""


# %%
def bowl_condition(X):
    """X has shape (n, d+1), ones first. Return the condition number of its Hessian."""
    return ...


# %%
check("bowl_condition", bowl_condition)

# %% [markdown]
r"""
## Feature scaling: reshaping the sea-ice bowl

In [lesson 04](04_sea_ice.ipynb) we fitted a line to the Arctic ice of 1979 to 2012, and counted the years from 1979, which was near enough to the data to keep the arithmetic safe. But that was a choice. Any origin and any unit would do:

$$x = \frac{\text{year} - \text{origin}}{\text{unit}} .$$

The contours for our choice, below, are long and thin. Can you make them round?

**Predict.** Look at the 2 × 2 formula for $H$. Which origin will remove its off-diagonal entries? Then see how far each slider gets you without the other.
"""

# %%
explore.reshape_bowl()

# %% [markdown]
r"""
The sliders have separate jobs, and the formula for $H$ shows why. Its off-diagonal entries tilt the contours. When those are zero, its diagonal entries set their length and width.

<details><summary><b>Compare with your prediction</b></summary>

**Centring on the mean removes the tilt.** With the origin at the mean year, 1995.5, we have $\bar{x} = 0$ and $H$ is diagonal. The bowl's axes now lie along $\theta_0$ and $\theta_1$. The intercept has become the height of the line in the middle of the data, the point about which the line turns, so changing the slope no longer spoils it.

**Scaling evens out the curvatures.** Once centred, the eigenvalues are just the diagonal entries, 1 and $\overline{x^2}$. In years the second is 96. A unit of 10 years divides $x$ by 10 and its square by 100, and the contours are almost circles. Scaling alone cannot do this: with the origin left at 1979, no unit gets $\kappa$ below 13.

</details>

Standardising, as in lesson 05, does the jobs of both sliders at once. In machine learning a predictor is called a *feature*, and this step is called **feature scaling**.

Meanwhile the best line and its cost never moved. We have the same lines as before, described by different coefficients. The next cell compares four choices. The first is the raw year, whose origin lies two thousand years off the left of the slider.
"""

# %%
ice = datasets.sea_ice()
year = ice[ice["year"] <= 2012]["year"].to_numpy(float)
inputs = {
    "raw year": year,
    "years since 1979": year - 1979,
    "minus the mean": year - year.mean(),
    "standardised": (year - year.mean()) / year.std(ddof=1),
}
for name, x in inputs.items():
    kappa = descent.bowl_condition(with_ones(x))
    print(f"{name:17} κ = {kappa:<8.2g} length of a contour / width = {np.sqrt(kappa):.2g}")

# %% [markdown]
r"""
With raw years, a contour drawn one millimetre wide would be 400 metres long. Your own function can show how sharply the right origin stands out.
"""

# %%
if yours := ready(bowl_condition=bowl_condition):
    origins = np.arange(1900, 2090.5, 0.5)
    in_years = [yours.bowl_condition(with_ones(year - origin)) for origin in origins]
    in_decades = [yours.bowl_condition(with_ones((year - origin) / 10)) for origin in origins]
    figures.condition_by_origin(origins, in_years, in_decades)

# %% [markdown]
r"""
### Question: `what_reshapes` (2 points)

You have fitted a line to the ice against years since 1979. Which of these changes would alter $\kappa$? Give every letter that applies<notebook>, as in `"bc"`</notebook>.

- **a.** Counting time in months since 1979.
- **b.** Giving the extent in square miles.
- **c.** Entering every row of the table twice.
- **d.** Counting time in years since 1900.
"""

# %%
what_reshapes = ...

# %%
check("what_reshapes", what_reshapes)

# %% [markdown]
r"""
## Correlated predictors: where you were stuck

The cubic of lesson 02 is a linear model with the predictors $x$, $x^2$ and $x^3$, and its $\mathbf{w}$ is our $\boldsymbol\theta$. Its bowl lies over four coefficients, so we cannot draw it, but it has four axes and we can walk along each. They are numbered from steepest to flattest.

**Predict.** Starting from the best cubic, how far can you walk along axis 1 before the fit is ruined? And along axis 4?
"""

# %% site={"distance": "-20 to 20, -0.5"}
explore.cubic_valley()

# %% [markdown]
r"""
Each eigenvector has length 1, so a given distance is an equally large change in the coefficients along all four. Only the effect on the curve differs.

<details><summary><b>Compare with your prediction</b></summary>

One unit along axis 1 moves the curve far from the data. Twenty units along axis 4 change one coefficient by 16, and the curve still follows the points. The eigenvalues run from 1.6 down to 0.00016, so $\kappa$ is nearly 10,000: this is the long, narrow valley, a hundred times as long as it is wide.

Its floor runs in the direction $(-0.02, 0.32, -0.80, 0.52)$. The best cubic, $(0.3, 8.0, -25.4, 17.4)$, is very nearly 32 times that vector. So your sliders, starting from zero, put you within three units of the floor and 32 from its lowest point. No slider points along the floor. Each one starts to climb the side of the valley almost at once, often in less than one step of the slider, and that is why every move seemed to lead up.

</details>

**Predict.** Would a perfect player have done better? How many moves will such a player need? This one has sliders that can take any value, and sets each in turn to the very bottom of its parabola. Moving slider $j$ is a walk for which $X\mathbf{v}$ is column $j$ of $X$. Set the derivative with respect to $s$ to zero in our formula for a walk, and the best distance is $s = -(X\mathbf{v})^\top \mathbf{r} \,/\, \|X\mathbf{v}\|^2$. We print lesson 02's score, $E = nJ$.
"""

# %%
x, targets = datasets.bishop()
powers = design_matrix(x, 3)
theta = np.zeros(4)

for move in range(1, 10_001):
    j = (move - 1) % 4
    column, residuals = powers[:, j], powers @ theta - targets
    theta[j] -= column @ residuals / (column @ column)
    if move in (10, 100, 1000, 10_000):
        E = len(x) * descent.cost(powers, targets, theta)
        print(f"after {move:>6,} moves, E = {E:.2f}")

# %% [markdown]
r"""
Moving one coefficient at a time like this is called *coordinate descent*. Compare its scores with the least possible $E$, which is 0.17.

<details><summary><b>Compare with your prediction</b></summary>

After a thousand perfect moves the player is still at 0.61. You had two minutes.

</details>

Standardising the three columns helps the cubic less than it helped the sea ice, and leaves $\kappa$ near 2,000. It cures a valley that is caused by origins and units. This one is mostly caused by predictors that resemble each other, so that more of one can be traded for less of another. This is called **collinearity**, and [lesson 18](18_diagnostics.ipynb) measures what it does to each coefficient.

That also answers the question that lesson 05 left open. The standardised prostate predictors make a milder valley of the same kind, with $\kappa = 20$. Its flattest axis mainly trades more `pgg45` for less `gleason` and `lcp`. A little noise can slide the bottom a long way in a flat direction, and those are the three coefficients with the largest standard errors.

## What you have learned

- Each model is a point, and $J$ is a convex bowl above those points, with no local minimum above the lowest one.
- The Hessian $X^\top X / n$ fixes the bowl's shape. Its eigenvectors are the axes and its eigenvalues are the curvatures.
- A large $\kappa$ means a narrow valley, along which very different coefficients fit almost equally well. Centring and scaling can widen it without changing the fit.

We drew our maps by computing $J$ everywhere, which is far too slow beyond a few coefficients, and moving one slider at a time was nearly as bad. A walker in fog has a better idea: feel which way the ground slopes, and step that way with all the coefficients at once. How long should the step be? [Lesson 07](07_gradient_descent.ipynb) finds that the eigenvalues decide.

## Key formulas

| name | formula |
|---|---|
| cost | $J(\boldsymbol\theta) = \lVert X\boldsymbol\theta - \mathbf{y} \rVert^2 / (2n)$ |
| Hessian | $H = X^\top X / n$ |
| curvature along a direction $\mathbf{v}$ of length 1 | $\mathbf{v}^\top H \mathbf{v} = \lVert X\mathbf{v} \rVert^2 / n \ge 0$ |
| eigenvector and eigenvalue | $H\mathbf{v} = \lambda\mathbf{v}$ |
| cost at distances $a_k$ along the eigenvectors | $J(\boldsymbol\theta^\star) + \frac12 \sum_k \lambda_k a_k^2$ |
| condition number | $\kappa = \lambda_{\max} / \lambda_{\min}$ |

**Read more.** Eric Eaton's lecture *Linear Regression*. Its way of picturing the cost, which this lesson follows, comes from Andrew Ng. [Lesson 14](14_arithmetic.ipynb) shows what a large condition number does to a computer's arithmetic. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(6)

# %%
progress(6)
