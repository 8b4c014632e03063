# %% [markdown]
r"""
# 19 · Causes and groups

A health survey in the United States, which began in 1971, visited its people again from 1982. Our table holds 1,629 of them who smoked at the first visit. By the second, about a quarter had quit. Ten years after that, the researchers counted who had died, and those who quit had died *more* often than those who kept smoking.

The numbers are correct, and the gap is too large to blame on chance. Should a doctor tell a patient to keep smoking? Until now we have read a coefficient as a comparison between rows. This lesson asks when it also tells you what would happen if you *acted*. Then it turns to tables whose rows come in groups, which offer a better comparison and set a new trap.

**In this lesson you will learn to:**

- tell a confounder from a mediator and a collider, and choose which columns to adjust for
- say what a randomised experiment guarantees, and what it does not
- separate comparisons within groups from comparisons between them, with fixed effects
- compute standard errors for rows that come in groups
- validate a model for groups that it has never seen

*Three sittings of about 55 minutes. You need lessons [05](05_prostate_cancer.ipynb), [16](16_categories.ipynb) and [17](17_intervals.ipynb).*
"""

# %%
import numpy as np
import statsmodels.formula.api as smf

from course_utils import (
    check,
    datasets,
    explore,
    fit_linear,
    hint,
    practice,
    progress,
    ready,
    solution,
)
from course_utils.lessons.l19_causes_and_groups import figures, formulas
from course_utils.maths.linear import with_ones
from course_utils.maths.predictors import leftover

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## An observational study of smokers

The study is called NHEFS. It is **observational**: the researchers recorded what people did, and told nobody what to do. `qsmk` is an indicator of having quit, and `death` an indicator of having died by 1992.

The mean of an indicator is a share. So if we multiply `death` by 100 and fit it on `qsmk`, the coefficient is the difference between two death rates, in percentage points. A target with only two values varies most where the rate is near 50%, and hardly at all where it is near 0%. So its variance is unequal, and we use lesson 17's robust errors, HC3.
"""

# %%
smokers = datasets.nhefs()
smokers["died"] = 100 * smokers["death"]
quitter, age, died = smokers[["qsmk", "age", "died"]].to_numpy().T


def report(formula):
    result = smf.ols(formula, smokers).fit(cov_type="HC3")
    low, high = result.conf_int().loc["qsmk"]
    print(f"quitting: {result.params['qsmk']:+.2f} points, 95% interval {low:.1f} to {high:.1f}")


print(f"died: {died[quitter == 0].mean():.2f}% of those who kept smoking")
print(f"died: {died[quitter == 1].mean():.2f}% of those who quit")
report("died ~ qsmk")

# %% [markdown]
r"""
To **adjust for** a column, or *control for* it, is to add it to the model, so that the coefficient compares rows that are equal in it.

**Predict.** Let us adjust for age. Do you expect the 5.85 to grow, to stay, to shrink or to change its sign?
"""

# %%
report("died ~ qsmk + age")
figures.deaths_by_age(age, quitter, died)

# %% [markdown]
r"""
The figure sorts the people into bands of ten years. On the left, compare the two groups inside each band. On the right, compare how the groups are spread over the bands.

<details><summary><b>Compare with your prediction</b></summary>

It shrinks almost to nothing, 0.12. Inside each band the two death rates are similar, but those who quit were older, and older people died more often.

</details>

## Omitted-variable bias

We can say exactly how a coefficient changes when another column joins the model. Call the predictor of interest $x$, and the other column $z$. Here they are quitting and age. Fit $y$ on both, and also fit $z$ on $x$:

$$y = \theta_0 + \theta_1 x + \gamma z + u , \qquad z = \delta_0 + \delta x + v .$$

The Greek letters are "gamma" and "delta", and $u$ and $v$ are the leftovers of the two fits. Put the second equation into the first:

$$y = (\theta_0 + \gamma\delta_0) + (\theta_1 + \gamma\delta)\, x + (u + \gamma v) .$$

Both leftovers are perpendicular to the ones column and to $x$, so the last bracket is too. That is just what the normal equations ask of a fit of $y$ on $x$ alone. So we have found that fit:

$$\text{slope without } z = \text{slope with } z + \gamma\delta .$$

When the slope with $z$ is the one that you want, $\gamma\delta$ is called the **omitted-variable bias**. The predictor $x$ takes the credit for the part of $z$ that comes along with it.

### Exercise: `bias_factors` (2 points)

Return $\gamma$ and $\delta$. You can use `fit_linear`.
"""


# %%
def bias_factors(x, z, y):
    """All three have shape (n,). Return the two numbers (gamma, delta)."""
    return ...


# %%
check("bias_factors", bias_factors)

# %%
gamma, delta = formulas.bias_factors(quitter, age, died)
with_age = fit_linear(np.column_stack([quitter, age]), died).w[1]
print(f"{with_age:.2f} + {gamma:.2f} × {delta:.2f} = {with_age + gamma * delta:.2f}")

# %% [markdown]
r"""
Each year of age goes with 1.52 points more deaths, and those who quit were 3.77 years older. That accounts for nearly all of the 5.85.

### Question: `at_equal_age` (1 point)

Look again at the two fits of death on quitting, without age and with it. What do they show?

- **a.** Quitting makes no difference to the risk of death, since 0.12 is almost exactly zero.
- **b.** Quitting causes 0.12 points more deaths, now that the bias has been removed.
- **c.** The first result, 5.85, was a chance finding that a larger study would not repeat.
- **d.** At equal age the two death rates could differ by a few points, either way.
"""

# %%
at_equal_age = ...

# %%
check("at_equal_age", at_equal_age)

# %% [markdown]
r"""
Adjusting changed the answer, and it feels like an improvement. Should we then adjust for every column that we have?

## Confounders, mediators and colliders

First we must say what we want. The **causal effect** of $x$ on $y$ is the change in $y$, on average, if we could step in and raise $x$ by 1, and then let everything else take its course. Real data never come with that number attached. In a simulation we know it, because we write the rules.

A **causal diagram** draws such rules, with an arrow from each cause to what it directly changes. Let $x$ be exercise and $y$ health, with an arrow of strength 0.5 from $x$ to $y$. A third variable, $z$, can join them in three main ways:

| $z$ is a | arrows | for example | the rules, in order |
|---|---|---|---|
| **confounder** | $x \leftarrow z \rightarrow y$ | income, which pays for both sport and doctors | $x = az$, then $y = 0.5x + az$ |
| **mediator** | $x \rightarrow z \rightarrow y$ | sleep, which exercise improves, and which improves health | $z = ax$, then $y = 0.5x + az$ |
| **collider** | $x \rightarrow z \leftarrow y$ | an insurer's score, which rewards both exercise and health | $y = 0.5x$, then $z = ax + ay$ |

Every variable also gets its own Gaussian noise, with an sd of 1. The number $a$ is the strength of the two arrows that touch $z$.

**Predict.** For each of the three worlds, write down which fit you expect to find the causal effect: `y ~ x`, `y ~ x + z`, or both. Then try all six cases.
"""

# %% site={"strength a": "all"}
explore.adjust_or_not()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

With a confounder, only `y ~ x + z` finds the causal effect. With a mediator or a collider, only `y ~ x` does.

</details>

Now move **strength a** to 0 in each world, and see whether adjusting still matters.

A simulated world is only its rules, written in order. Here are the three worlds at $a = 1$, each as one very large study. Match each line of code to the arrows that point into its variable.
"""

# %%
noise_x, noise_y, noise_z = np.random.default_rng(3).standard_normal((3, 200_000))


def two_fits(name, x, y, z):
    alone, adjusted = fit_linear(x, y).w[1], fit_linear(np.column_stack([x, z]), y).w[1]
    print(f"{name:12}y ~ x gives {alone:.2f}, and y ~ x + z gives {adjusted:.2f}")


z = noise_z
x = z + noise_x
y = 0.5 * x + z + noise_y
two_fits("confounder", x, y, z)

x = noise_x
z = x + noise_z
y = 0.5 * x + z + noise_y
two_fits("mediator", x, y, z)

x = noise_x
y = 0.5 * x + noise_y
z = x + y + noise_z
two_fits("collider", x, y, z)

# %% [markdown]
r"""
The same action repairs one study and ruins the other two.

**Adjust for a confounder.** People who exercise more are richer, and would be healthier even without the exercise. `y ~ x` gives 1.0, twice the true effect. Comparing people of equal income removes that.

**Do not adjust for a mediator.** One more unit of exercise adds 0.5 to health directly. It also adds 1 to sleep, which adds another 1 to health. Strengths multiply along a route, and the routes add, so the **total effect** is $0.5 + 1 \times 1 = 1.5$. `y ~ x` finds it. Holding sleep equal closes one route, and leaves only the **direct effect**, 0.5. That answers a different question: what would exercise do if it could not change your sleep? (Even that answer would be biased if a hidden cause, such as stress, changed both sleep and health.)

**Do not adjust for a collider.** The score changes nothing, and yet adjusting for it turns $+0.5$ into $-0.25$. To see why, pick out people by their score.
"""

# %%
rng = np.random.default_rng(19)
x = rng.normal(size=1500)
y = 0.5 * x + rng.normal(size=1500)
z = x + y + rng.normal(size=1500)

figures.chosen_rows(x, y, {"similar scores": np.abs(z) < 0.5, "high scores": z > 2})

# %% [markdown]
r"""
Take two people with the same score. If one exercises more, that person probably has worse health, or else the scores would differ. So holding a collider equal *creates* a relation between its causes, here a negative one.

The right panel shows that you can do this without adding any column. If the insurer accepts only high scores, a study of its customers has already been filtered by the collider, and its slope is far below the true 0.5. This is one kind of **selection bias**. Always ask how the rows got into your table.

### Exercise: `total_and_direct` (2 points)

In another world, $x$ is cycling, $m$ is fitness, $z$ is age and $y$ is health. Cycling makes people fit, and also exposes them to traffic. Each rule has its own independent noise:

$$x = -z + \text{noise}, \qquad m = 2x + \text{noise}, \qquad y = -0.3x + 0.4m - 0.7z + \text{noise} .$$

In a very large study, what is the coefficient of $x$ in `y ~ x + z`, and in `y ~ x + z + m`? Work it out by hand, and give `(without m, with m)`.
"""

# %%
total_and_direct = ...

# %%
check("total_and_direct", total_and_direct)

# %% [markdown]
r"""
## Can the data tell you the diagram?

It would be convenient if a test could say which role $z$ has. Here are two worlds, with 200,000 people each. In the first, $z$ is a confounder and the causal effect is 0.5. In the second, $z$ is a mediator and the causal effect is $0.5 + 0.5 \times 1 = 1$.

**Predict.** Which of the printed numbers will tell them apart?
"""

# %%
noise = np.random.default_rng(1).standard_normal((2, 3, 200_000))

z1 = noise[0, 0]
x1 = z1 + noise[0, 1]  # z causes x
y1 = 0.5 * x1 + z1 + noise[0, 2]

x2 = np.sqrt(2) * noise[1, 0]
z2 = 0.5 * x2 + np.sqrt(0.5) * noise[1, 1]  # x causes z
y2 = 0.5 * x2 + z2 + noise[1, 2]

print("            sd of x  sd of z  sd of y    y ~ x  y ~ x + z")
for name, x, z, y in [("confounder", x1, z1, y1), ("mediator", x2, z2, y2)]:
    alone, adjusted = fit_linear(x, y).w[1], fit_linear(np.column_stack([x, z]), y).w[1]
    print(f"{name:10}{x.std():9.1f}{z.std():9.1f}{y.std():9.1f}{alone:9.1f}{adjusted:11.1f}")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

None of them. The two tables have the same distribution in every respect. Yet the right fit is `y ~ x + z` in the first world, and `y ~ x` in the second. No p-value, $R^2$ or residual plot could choose between them.

</details>

The diagram must come from what you know about the subject: what happened first, and what can influence what.

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Which columns to adjust for

To estimate the total effect of $x$, draw the diagram before you fit, and include causes that you have not measured. Then sort the columns:

| the column | adjust for it? |
|---|---|
| influences both $x$ and $y$ | yes: leaving it out causes bias |
| can be changed by $x$ or by $y$ | no: it may be a mediator or a collider |
| influences only $y$ | useful: it removes noise, which narrows the interval |
| influences only $x$ | no: it shrinks the leftover of $x$, which widens the interval |

Time is a good first guide, because $x$ cannot change what came before it. It is not a complete one: an early column can still be a collider of two hidden causes. And adjusting works only if the confounder is measured well, and the model has about the right shape for it.

### Question: `adjust_for_which` (2 points)

You want the total effect of quitting, between 1971 and 1982, on death by 1992. Suppose that you had all five of these columns. Which should join age in the model? Choose all that should<notebook>, in one string such as `"ab"`</notebook>.

- **a.** The number of years that the person had smoked by 1971.
- **b.** The person's weight in 1982.
- **c.** The number of cigarettes a day in 1971.
- **d.** Whether the person had had a heart attack before 1971.
- **e.** The number of days spent in hospital from 1983 onwards.
"""

# %%
adjust_for_which = ...

# %%
check("adjust_for_which", adjust_for_which)

# %% [markdown]
r"""
## Randomised experiments

You can adjust only for what was measured. Our eight columns say nothing about illness, and a smoker who falls ill has a strong reason to quit.

Let us build a world with that hidden confounder. It has the real 1,629 ages. One person in five is ill, which makes both quitting and death more likely. Quitting truly *lowers* the risk of death by 5 points. The other numbers are made up, and chosen so that this world resembles the real table.

We run 1,000 studies in which people choose for themselves. Then we run 1,000 **randomised experiments**, in which a lottery decides who quits, and everyone obeys. Each study is fitted twice, without age and with it, and illness is never measured.

**Predict.** Which of the four fits will find the true −5?
"""

# %%
rng = np.random.default_rng(0)
shape = (len(age), 1000)  # a column for each study
years = age[:, None] - 25
ill = rng.random(shape) < 0.2
chance_of_quitting = {"people choose": 0.08 + 0.007 * years + 0.23 * ill, "lottery": 0.26}

estimates = {}
for design, chance in chance_of_quitting.items():
    quits = (rng.random(shape) < chance).astype(float)
    risk = 0.05 + 0.00028 * years**2 + 0.25 * ill - 0.05 * quits
    deaths = 100 * (rng.random(shape) < risk)
    # As in lesson 05, a coefficient is the slope through its predictor's leftover, v.
    for model, v in [("alone", quits - quits.mean(axis=0)), ("with age", leftover(quits, age))]:
        estimates[f"{design}, {model}"] = np.sum(v * deaths, axis=0) / np.sum(v**2, axis=0)

figures.four_designs(estimates, truth=-5)

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

When people choose, this world gives about $+6$, and about 0 at equal age. Those are the real study's two results, in a world where quitting saves one quitter in twenty. The bias from illness, $\gamma\delta$, is about $+5$, and it hides the benefit. A larger study would only give a narrower interval around the wrong number.

The lottery finds the truth, with or without age. Nothing can influence a lottery, so no arrow points into $x$. For every earlier $z$, measured or not, $\delta$ is then zero on average, and so is the bias $\gamma\delta$.

</details>

Randomising protects against confounders. It does not promise that people obey, that they stay in the study, or that the result holds for other kinds of people.

### Question: `unequal_ages` (1 point)

A trial assigns 100 volunteers to a drug or a dummy pill, by a fair lottery. Those who get the drug turn out to be 3 years older on average. What follows?

- **a.** The trial is still sound: its standard error allows for such chance differences.
- **b.** The lottery must have been faulty, since a fair one makes the groups equal.
- **c.** The trial is now no better than an observational study.
- **d.** The oldest volunteers should be removed from the drug's group until the ages match.
"""

# %%
unequal_ages = ...

# %%
check("unequal_ages", unequal_ages)

# %% [markdown]
r"""
### Question: `coupon_study` (1 point)

A shop sends a coupon to a random half of its 20,000 customers. In the next month they spend 8 euros more than the others, with a standard error of 1. An analyst adds each customer's number of visits in that month to the model. $R^2$ rises from 0.003 to 0.6, and the coupon's coefficient falls to 0.3. He reports that coupons do not work. What do you say?

- **a.** He is right, because his model fits the data far better.
- **b.** He is right, because the number of visits was confounding the first comparison.
- **c.** He is wrong: sending a coupon raises spending by about 8 euros.
- **d.** Nobody can say: the groups differ in their visits, so the lottery failed.
"""

# %%
coupon_study = ...

# %%
check("coupon_study", coupon_study)

# %% [markdown]
r"""
## So is quitting useless?

Here is the real table once more, adjusted for everything in it that was known in 1971.
"""

# %%
report("died ~ qsmk + age + I(age**2) + C(sex) + smokeintensity + smokeyrs + wt71")

# %% [markdown]
r"""
Neither the 5.85 nor a number near zero shows that quitting is useless. The first compares older people with younger ones. The second has an interval that includes 4 fewer deaths in every 100 people, which would be a fifth of all the deaths. And that interval allows for chance only. If ill people were more likely to quit, that makes quitting look worse than it is in every one of our fits. The rows were selected, too: anyone who died before the second visit is missing from the table.

Our simulation does not show that the effect is −5. It shows that this table cannot rule that out. The honest report is that these eight columns do not settle the question.

Better evidence comes from a lottery. Nobody can be made to quit, but the Lung Health Study chose at random which of 5,887 smokers with narrowed airways got a course that helps people to quit. More of that group did quit. Followed for up to 14.5 years, it had 8.8 deaths a year for every 1,000 people, against 10.4 in the other group ($p = 0.03$). The doctor should tell the patient to quit.

## Rows in groups: within and between

Without an experiment, can we adjust for something that nobody measured? Sometimes we can. One way is to observe the same person or firm many times, and compare it with *itself*. Such a table is called **panel data**.

Yehuda Grunfeld followed 11 large American firms from 1935 to 1954. `invest` is what a firm spent on plant and equipment in a year, `capital` is the stock of them that it already had, and `value` is its market value. All are in millions of 1947 dollars. Does a firm with more capital invest more?
"""

# %%
firms = datasets.grunfeld()
firm, firm_names = firms["firm"].factorize()  # a number from 0 to 10 for each row, and 11 names
X, invest = firms[["value", "capital"]].to_numpy(), firms["invest"].to_numpy()

pooled = smf.ols("invest ~ value + capital", firms).fit()
print(f"{len(firms)} rows, {len(firm_names)} firms")
print(f"capital: {pooled.params['capital']:.3f}, standard error {pooled.bse['capital']:.3f}")

# %% [markdown]
r"""
That pooled coefficient mixes two comparisons. Every number in the table is its firm's mean, plus that year's change from the mean:

$$x^{(i)} = \bar x_g + \big(x^{(i)} - \bar x_g\big) , \qquad \text{where row } i \text{ belongs to firm } g .$$

The means make a comparison **between** groups: does a firm with more capital invest more than *another* firm? The changes make a comparison **within** groups: does a firm invest more in the years when *its own* capital is higher?

The explorer can remove either part from all three columns. As in lesson 05, it plots the leftovers after `value`, so the slope that you see is the coefficient of `capital`.

**Predict.** Will the two comparisons give about the same slope? Decide, then remove each part completely.
"""

# %%
explore.within_and_between()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

They do not. Within firms the slope is 0.310, and between firms it is only 0.030.

</details>

## Fixed effects

With the firms' means removed, all the firms are moved to one centre, and only their changes over time remain. Let us build that fit.

### Exercise: `subtract_group_means` (2 points)

From each row of `X`, subtract the mean of the rows of its group, column by column. Keep the rows in their order. The labels are integers, but they may skip numbers and come in any order.
"""


# %%
def subtract_group_means(X, groups):
    """X has shape (n, d), and groups has a label for each row. Return shape (n, d)."""
    return ...


# %%
check("subtract_group_means", subtract_group_means)

# %%
if yours := ready(subtract_group_means=subtract_group_means):
    changes = yours.subtract_group_means(np.column_stack([X, invest]), firm)
    print(f"capital, from your changes: {fit_linear(changes[:, :2], changes[:, 2]).w[2]:.3f}")

# %%
means = firms.groupby("firm").mean()
fits = {
    "between: the 11 means": smf.ols("invest ~ value + capital", means).fit(),
    "pooled": pooled,
    "an indicator for each firm": smf.ols("invest ~ value + capital + C(firm)", firms).fit(),
}
for name, result in fits.items():
    print(f"{name:27}{result.params['capital']:.3f}, standard error {result.bse['capital']:.3f}")

# %% [markdown]
r"""
The last fit gives each firm its own intercept, with lesson 16's indicators. These intercepts are called **fixed effects**. Its coefficient, 0.310, is exactly the slope within firms, and lesson 05 explains why. The prediction of a column from the indicators alone is its group mean, so subtracting the group means gives the column's leftover. (Take standard errors from the fit with indicators. A plain fit to the changes does not know that 11 means were estimated.)

Between firms the coefficient is 0.030, with a standard error of 0.175: eleven means say very little. Even 0.310 is less than two of those standard errors away, so the gap between the two could be chance. If you replace each group by its average, you do more than tidy the table. You discard the comparison within groups, and ask the other question. For the penguins of lesson 16, the two questions even had answers of opposite sign.

### Question: `what_fixed_effects_remove` (1 point)

Here are four possible confounders, and none is in the table. Suppose that each moves a firm's capital and its investment by a fixed amount, for as long as it lasts. Which of them do the fixed effects adjust for? Choose all that they do.

- **a.** The firm's industry, which stayed the same for the 20 years.
- **b.** The Second World War, which affected all the firms in the same years.
- **c.** An ambitious director, who took over one firm in 1946.
- **d.** A habit of caution that one firm always had, and that nobody could measure.
"""

# %%
what_fixed_effects_remove = ...

# %%
check("what_fixed_effects_remove", what_fixed_effects_remove)

# %% [markdown]
r"""
Fixed effects do not make 0.310 a causal effect. Capital is built from earlier investment, so there is an arrow in the other direction too. This is called *reverse causation*. Nor do all firms count equally: a firm counts more when its capital changes more. Without General Motors, the coefficient is 0.17.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Clustered standard errors

Groups also affect how sure we can be. Start with an extreme case.

### Exercise: `copied_rows` (1 point)

The pooled fit gives `capital` a standard error of 0.024. By accident, someone stacks four copies of the table, and fits all 880 rows. What standard error will the usual formula report? Reason it out, and give three decimal places.
"""

# %%
copied_rows = ...

# %%
check("copied_rows", copied_rows)

# %% [markdown]
r"""
Nobody copied Grunfeld's rows. But is a firm's tenth year really fresh evidence, once you have seen nine? If the rows were independent, each firm's residuals would fall on both sides of zero.
"""

# %%
r = fit_linear(X, invest).predict(X) - invest
figures.residuals_by_firm(firm_names, firm, r)

# %% [markdown]
r"""
The model predicts too much for General Electric in all 20 years, and too little for US Steel in 19. The rows of a firm share much of their noise, so they are partly copies of each other.

Recall from lesson 17 that a coefficient is a sum of the targets times fixed numbers. Those multipliers, $a_i$, are one row of $A = (X^\top X)^{-1}X^\top$, where $X$ has its ones column. Its error is $\sum_i a_i\varepsilon_i$, where $\varepsilon_i$ is the noise in row $i$. We then added up the variances of those terms, and that step needs independent terms. Robust errors need it too.

So collect the terms into one total for each of the $G$ groups:

$$\sum_{i} a_i\varepsilon_i = T_1 + T_2 + \dots + T_G , \qquad T_g = \sum_{i \text{ in group } g} a_i\varepsilon_i .$$

The rows inside a group may depend on each other in any way. If different *groups* are independent, the variances of the totals still add. Each total averages zero, so its variance is the average of its square. We estimate that by the one square that we have, with the residuals $r_i$ in place of the noise:

$$\text{clustered standard error} = \sqrt{\sum_{g=1}^{G} \Big( \sum_{i \text{ in group } g} a_i r_i \Big)^2} .$$

In this setting a group is called a **cluster**, and the result is a **clustered standard error**.

### Exercise: `clustered_error` (2 points)

Return the clustered standard error of one coefficient, from its multipliers and the residuals.
"""


# %%
def clustered_error(a, r, groups):
    """All three have shape (n,), and groups holds integer labels in any order. Return a number."""
    return ...


# %%
check("clustered_error", clustered_error)

# %% [markdown]
r"""
Residuals are smaller than the noise, so libraries multiply the variance by a correction, $\frac{G}{G-1} \cdot \frac{n-1}{n-d-1}$. With it, your function should agree with statsmodels.

**Predict.** How far from 0.024 do you expect the result to be?
"""

# %%
if yours := ready(clustered_error=clustered_error):
    design = with_ones(X)
    a = np.linalg.solve(design.T @ design, design.T)[2]  # the row of A for capital
    correction = 11 / 10 * 219 / 217
    print(f"your clustered error: {np.sqrt(correction) * yours.clustered_error(a, r, firm):.3f}")

# %%
clustered = smf.ols("invest ~ value + capital", firms).fit(
    cov_type="cluster", cov_kwds={"groups": firm}, use_t=True
)
print(clustered.summary().tables[1])

# %% [markdown]
r"""
`cov_kwds` tells statsmodels which group each row is in. With `use_t=True` the interval uses Student's t with $G - 1 = 10$ degrees of freedom, since the evidence about the noise comes from 11 totals, and not from 220 rows.

Clustering changes no coefficient.

<details><summary><b>Compare with your prediction</b></summary>

The standard error of `capital` becomes 0.085, which is three and a half times as large.

</details>

**Predict.** Will the usual intervals cover 95% of the time? Will the clustered ones? We simulate groups of 20 rows with a true slope of zero, so that $y$ is only noise. Each $x$ and each $y$ is a random number that its whole group shares, plus one of its own.
"""

# %%
from scipy import stats

rng = np.random.default_rng(0)
for G in [11, 50]:
    n = 20 * G
    # Each of x and y has shape (studies, groups, rows of a group).
    x, y = rng.normal(size=(2, 2000, G, 1)) + rng.normal(size=(2, 2000, G, 20))
    x, y = x - x.mean(axis=(1, 2), keepdims=True), y - y.mean(axis=(1, 2), keepdims=True)
    a = x / np.sum(x**2, axis=(1, 2), keepdims=True)  # the multipliers of each study's slope
    slopes = np.sum(a * y, axis=(1, 2))
    residuals = slopes[:, None, None] * x - y

    usual = np.sqrt(np.sum(a**2, axis=(1, 2)) * np.sum(residuals**2, axis=(1, 2)) / (n - 2))
    totals = np.sum(a * residuals, axis=2)  # one for each group of each study
    by_group = np.sqrt(G / (G - 1) * (n - 1) / (n - 2) * np.sum(totals**2, axis=1))
    for name, errors, freedom in [("usual", usual, n - 2), ("clustered", by_group, G - 1)]:
        covered = np.abs(slopes) < stats.t.ppf(0.975, freedom) * errors
        print(f"{G} groups, {name:9} 95% intervals cover {covered.mean():.0%}")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The usual intervals miss about two times in five, and more groups do not help them. The clustered intervals are nearly right with 50 groups. With 11 they are still too narrow. What counts is the number of groups, more than the number of rows.

</details>

Grunfeld's firms are a harder case than these equal groups, because one firm decides so much. Without General Motors, the pooled coefficient falls from 0.228 to 0.081. Like the richest household in lesson 17, that firm pulls the fit towards itself, which makes its own residuals too small. So even 0.085 is probably too small a standard error.

Cluster by the unit that shares its noise, or that was treated as a whole: the school if whole schools got a new textbook, or the patient if each patient was measured many times.

### Exercise: `within_clustered` (1 point)

The fit with fixed effects had a usual standard error of 0.017 for `capital`. Each firm has its own intercept there, so is clustering still needed? Use statsmodels<site>, in the notebook,</site> to find that coefficient's standard error, clustered by firm. Read it from `.bse`, and give three decimal places.
"""

# %%
within_clustered = ...

# %%
check("within_clustered", within_clustered)

# %% [markdown]
r"""
## Cross-validation by group

A bank wants to predict the investment of a firm that is *not* in our table. How large an error should it expect?

With so few firms, we cannot spare a separate test set. **Cross-validation** lets every row take a turn. Divide the rows into parts, called **folds**. Hold out one fold, fit to the others, and predict the rows that were held out. Repeat for each fold, and score all the predictions together. ([Lesson 12](12_model_selection.ipynb) has more on this method.)

### Exercise: `held_out_error` (3 points)

`folds` gives each row's fold. Predict each fold from a linear fit, with an intercept, to all the other rows. Return one RMS error over all $n$ predictions.
"""


# %%
def held_out_error(X, y, folds):
    """X has shape (n, d), with no ones column. y and the integer labels in folds have shape (n,)."""
    return ...


# %%
check("held_out_error", held_out_error)

# %% [markdown]
r"""
We can make 11 folds of 20 rows in two ways: at random, or with one firm in each. The second is **cross-validation by group**. Both train on 200 rows.

**Predict.** Will they report the same error for the pooled model?

In scikit-learn, `LinearRegression` is least squares with an intercept, `cross_val_predict` runs your loop, and `LeaveOneGroupOut` holds out one label of `groups` at a time.
"""

# %%
splits = {"random rows": np.random.default_rng(0).permutation(220) % 11, "whole firms": firm}

if yours := ready(held_out_error=held_out_error):
    for name, folds in splits.items():
        print(f"{name}: your RMS error is {yours.held_out_error(X, invest, folds):.0f}")

# %%
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

for name, folds in splits.items():
    h = cross_val_predict(LinearRegression(), X, invest, cv=LeaveOneGroupOut(), groups=folds)
    print(f"{name}: scikit-learn's RMS error is {np.sqrt(np.mean((h - invest) ** 2)):.0f}")

with_firms = np.column_stack([X, firm[:, None] == np.arange(11)])  # for the next exercise

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

They do not: random rows give 93, and whole firms 113. The first is too low for a firm that the model has never seen.

</details>

With random folds, a firm's other years are in the training rows, and they pull the fit towards that firm. This is a form of **leakage**: the test uses information that will not be there when the model is used. The pooled model has only three coefficients, so it can use only some of that information. Does the choice of folds matter more for another model, or less?

### Exercise: `new_firm_error` (2 points)

`with_firms` holds `value`, `capital` and an indicator for every firm. `fit_linear` would refuse it, as a dummy variable trap. `LinearRegression` accepts it, and gives a firm that it has never seen the average of the other firms' intercepts.

First, guess whether this model will beat the pooled one under each split. Then use scikit-learn<site>, in the notebook,</site> to find its two RMS errors. Give `(random rows, whole firms)`, to the nearest whole number.
"""

# %%
new_firm_error = ...

# %%
check("new_firm_error", new_firm_error)

# %%
if yours := ready(held_out_error=held_out_error, new_firm_error=new_firm_error):
    pooled_errors = [yours.held_out_error(X, invest, folds) for folds in splits.values()]
    figures.two_validations(pooled_errors, yours.new_firm_error)

# %% [markdown]
r"""
### Question: `choose_the_split` (1 point)

A clinic has records of ten visits by each of 300 patients. It is building a model to predict blood pressure at the first visit of a *new* patient. How should it estimate the model's error?

- **a.** Hold out visits at random, so that every visit has the same chance.
- **b.** Hold out all the visits of some of the patients.
- **c.** Hold out the last visit of every patient.
- **d.** Hold out visits at random, and cluster the standard errors by patient.
"""

# %%
choose_the_split = ...

# %%
check("choose_the_split", choose_the_split)

# %% [markdown]
r"""
## What you have learned

A coefficient is a comparison. To read it as a total causal effect, you need more: $y$ must not cause $x$, and your columns must remove all the confounding, with no mediator or collider among them. The table alone cannot tell you which column is which. A lottery removes all confounders at once, and fixed effects remove those that are constant within a group.

When rows come in groups, ask three questions. Do I want the comparison within groups, or between them? Do my standard errors allow for shared noise? Will the model be used on these groups, or on new ones?

Nearly all our fits since lesson 16 have been straight lines, and yet the death rate curved upwards with age. How can a model bend where it needs to, and stay under control at its ends? That is [lesson 20](20_splines.ipynb).

## Key formulas

| name | formula | in a library |
|---|---|---|
| omitted-variable bias | slope without $z$ = slope with $z$ + $\gamma\delta$ | |
| total effect, with one mediator | direct effect + (effect of $x$ on $z$) × (effect of $z$ on $y$) | |
| fixed effects (within estimator) | fit $y^{(i)} - \bar y_g$ on $x^{(i)} - \bar x_g$ | `y ~ x + C(group)` |
| between estimator | fit $\bar y_g$ on $\bar x_g$ | `table.groupby("group").mean()` |
| clustered standard error | $\sqrt{\sum_g \big(\sum_{i \text{ in } g} a_i r_i\big)^2}$, with a correction | `cov_type="cluster"` |
| cross-validation by group | predict each group from a fit to the others | `LeaveOneGroupOut` |

**Read more.** The smokers are from the NHANES I Epidemiologic Follow-up Study of the US National Center for Health Statistics, as prepared for Hernán and Robins's book *Causal Inference*, which takes the subject much further. The Lung Health Study's result is in Anthonisen and others (2005), *Annals of Internal Medicine* 142(4), 233-239. The firms are from Grunfeld's thesis, as rebuilt by Kleiber and Zeileis (2008), *The Grunfeld Data at 50*. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(19)

# %%
progress(19)
