# %% [markdown]
r"""
# 21 · Projects

Until now, each lesson told you which tool to pick up. The people who need an analysis will not. They send a table, a few notes on its columns, and a question, and they act on whatever you send back.

Three such people are waiting: an apple grower, a vet and a ferry manager. All three are invented, and **their tables are simulated**, for you alone. That gives you something that real work never does. The truth is known, so you can find out whether you were right.

**In this lesson you will learn to:**

- plan an analysis from a question and a data dictionary, with no steps given
- find a table's faults before they reach your results
- predict unseen rows, with intervals that are honest for every kind of row
- estimate the effect of an action, and say how sure you are

*Three sittings of about 60 minutes, one for each project. The first may take longer. You need lessons [15](15_your_own_data.ipynb), [16](16_categories.ipynb), [17](17_intervals.ipynb), [18](18_diagnostics.ipynb), [19](19_causes_and_groups.ipynb) and [20](20_splines.ipynb).*

<notebook>Type your name or student number between the quotes below, and keep it the same from now on. It is the seed of the simulation.</notebook><site>The projects need pandas and statsmodels, so you do them in the notebook: [get the course](index.html#notebooks). There you give your name, which is the seed of the simulation. This page shows the tables of someone called "visitor".</site> Another name gives other numbers, and other faults in other columns, so a friend's model will not suit your table.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import check, hint, practice, progress, ready, solution, study
from course_utils.lessons.l21_projects import figures, projects

me = "visitor"

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## How a project works

Each project gives you three things.

- `.table` is the past: a DataFrame with the target in its last column. Nobody has cleaned it.
- `.new` holds the rows to predict, as they stand on the day of the prediction. It has no target.
- `.dictionary` is the **data dictionary**: what each column means, and when its value becomes known. Read every line. Some decisions cannot be made from the numbers.

You hand back two things, which need not come from the same model.

- `predictions`: for each new row, a prediction and a 95% prediction interval. Give a DataFrame with the columns `prediction`, `low` and `high`, or those three columns in a tuple. The result of `report.predict`, or of statsmodels' `summary_frame()`, is accepted as it is.
- `answer`: the number that the question asks for, with its 95% confidence interval, as `(estimate, low, high)`.

Use any method and any library. You may hand in one of the two first, as in `hand_in(answer=answer)`, and check as often as you like.

| part | points | for full points |
|---|--:|---|
| the predictions | 3 | Their RMS error is close to that of a careful analysis of your table. |
| their intervals | 3 | They cover about 95%, among quiet rows and among noisy rows, and are not needlessly wide. |
| the answer | 2 | It is as near to the true effect as your table allows. |
| its interval | 2 | Its width matches the evidence in the table. |

The prediction intervals of statsmodels assume one size of noise, and those of `report.predict` follow the noise. To follow it by hand, fit a second model to the absolute residuals. For Gaussian noise, a row's sd is 1.25 times what that model predicts.

One sound interval in twenty misses the truth, and you lose nothing if yours is that one. An interval so wide that it cannot miss earns nothing.

A check names up to two of the traps that it recognises in your results. Before each one, decide whether you would send this result. In real work there is no check to tell you.

## Project 1: hail nets

> **From the head of an apple growers' cooperative**
>
> In April last year we put hail nets over about half of our 100 orchards. Then no hail fell all summer. But a net also gives shade and shelter, and now my growers are at war. Some say that the nets fatten the apples, and others that they starve the trees. Each side has a neighbour whose harvest proves it.
>
> We weighed the crop of 20 trees in every orchard. Next month we vote on netting the rest. **By how many kilograms does a net change the harvest of a tree, all things considered?**
>
> One more thing. It is July, and 40 other orchards have just joined us. I must book cold storage for them. We surveyed ten trees in each. What will each of those trees give in October? Treat this summer as a repeat of the last.
"""

# %%
orchards = projects.orchards(me)
orchards.dictionary

# %%
print(orchards)
orchards.table.head()

# %% site=false
# Your work on the orchards. Add as many cells as you need.

# %% [markdown]
r"""
### Exercise: `orchard_project` (10 points)

Replace the `...` with `orchards.hand_in(predictions, answer)`<site>, in the notebook</site>. Both are in kilograms for one tree. The answer is positive if a net raises the harvest.

<notebook>If you are stuck, `hint("orchard_project")` gives one step at a time. `solution("orchard_project")`</notebook><site>If you are stuck, the hints give one step at a time. The solution</site> analyses someone else's table, and explains each choice.
"""

# %%
orchard_project = ...

# %%
check("orchard_project", orchard_project)

# %% [markdown]
r"""
Once you have all ten points, the next cell moves on to October and weighs the apples.
"""

# %%
if yours := ready(orchard_project=orchard_project):
    figures.what_happened(yours.orchard_project)

# %% [markdown]
r"""
Now write your reply, in four or five sentences that a grower can read. Give the effect and its interval. Say what you compared with what, and which rows you left out. Then say what the table cannot show: what is a net worth in a summer *with* hail?

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Project 2: seaweed for cows

> **From the vet of a group of dairy farms**
>
> A salesman has persuaded all 30 of my farms to add dried seaweed to the feed. He has a chart, with one dot for each farm, and he is very proud of it. I have seen these farms. I would not compare any two of them.
>
> I could not tell the farmers how much to use, but they did let me vary the dose a little from cow to cow. We have now measured the milk of 40 cows on each farm. The contract is on my desk. **If a cow gets one more scoop a day, by how many litres does her daily milk change?**
>
> On each of the same farms, 14 more cows started late, and are now in week 5. What should each give in week 8? I will visit any cow that falls below your interval. So do not send me out to healthy cows, and do not let me miss a sick one.
"""

# %%
dairy = projects.dairy(me)
dairy.dictionary

# %%
print(dairy)
dairy.table.head()

# %% site=false
# Your work on the cows. Add as many cells as you need.

# %% [markdown]
r"""
### Exercise: `dairy_project` (10 points)

Replace the `...` with `dairy.hand_in(predictions, answer)`<site>, in the notebook</site>. The predictions are in litres a day. The answer is in litres a day for one more scoop.
"""

# %%
dairy_project = ...

# %%
check("dairy_project", dairy_project)

# %% [markdown]
r"""
**Predict.** Every cow in this simulation is healthy. If your intervals are right, about how many of the 420 new cows will the vet visit?
"""

# %%
if yours := ready(dairy_project=dairy_project):
    figures.what_happened(yours.dairy_project)

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

About ten. A correct 95% interval leaves 2.5% of the rows below it, and $0.025 \times 420 = 10.5$. A cow below her interval is a reason to look, and no proof of illness. With one width for all, the needless visits would go mostly to the kind of cow whose milk varies most. A sick cow of the steadiest kind could then fall far below her usual range, and still be inside.

</details>

Draw the salesman's chart yourself, and write the vet a reply that explains why your number differs from his. Tell her what to expect from her visits, too.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Project 3: the fast boat

> **From the manager of an island ferry**
>
> For four years we have borrowed a fast boat whenever its owner could spare it. On the other days we run our old steamer. The fast boat halves the crossing, but it has no open deck, and in any swell half of the passengers turn green. Now it is for sale.
>
> My accountant has compared the days of the two boats, and says that the matter is obvious. My captain says that the accountant has never looked out of the window. **By what percentage does running the fast boat, in place of the steamer, change a day's passengers?**
>
> I would also like to choose each day's crew on the evening before. To test you, I have kept back the fifth year. You get each day's row as it stood on that evening. How many passengers came?
"""

# %%
ferry = projects.ferry(me)
ferry.dictionary

# %%
print(ferry)
ferry.table.head()

# %% site=false
# Your work on the ferry. Add as many cells as you need.

# %% [markdown]
r"""
### Exercise: `ferry_project` (10 points)

Replace the `...` with `ferry.hand_in(predictions, answer)`<site>, in the notebook</site>. The predictions are numbers of passengers, and each miss is judged in proportion to the day's traffic. The answer is in per cent: 12 means 12% more passengers with the fast boat, and −12 means 12% fewer.
"""

# %%
ferry_project = ...

# %%
check("ferry_project", ferry_project)

# %%
if yours := ready(ferry_project=ferry_project):
    figures.what_happened(yours.ferry_project)

# %% [markdown]
r"""
Work out the accountant's number, and write the manager a reply that puts it beside yours. Name one thing that you had to assume about the fifth year, and that four years of data could not prove.

## What you have learned

Look again at the right-hand panels. Each grey cross is a least-squares fit with no error in its arithmetic, and none of them would have raised a warning. What separated your answer from them was a decision made before the fit: which rows to trust, which columns to allow, and what to compare with what.

A simulation is kinder than the world. Here the dictionary was complete and true, the gaps fell completely at random, the noise was Gaussian, and every confounder could be removed. With real data, each of those is an assumption. Your report should say so.

The course began with ten noisy points and a curve. You can now build that curve from its error function, say how far to trust it, and tell a prediction from a cause. This is the last lesson. For three fresh tables, change `me`<site> in the notebook,</site> and read the dictionaries again. Your best points are kept. Then find a question of your own, and take its table to [lesson 15](15_your_own_data.ipynb).

## Key formulas

These are the questions to ask of any table, in order.

| ask | standard name | what to do | lesson |
|---|---|---|---|
| Could each value be real? | missing-value code | make it NaN, and ask why it is missing | [15](15_your_own_data.ipynb), [18](18_diagnostics.ipynb) |
| Will I know this column in time? | leakage | if not, leave it out | [15](15_your_own_data.ipynb) |
| What decided who was treated? | confounder | adjust for it | [19](19_causes_and_groups.ipynb) |
| What did the treatment change? | mediator | for the total effect, do not adjust for it | [19](19_causes_and_groups.ipynb) |
| Were whole groups treated? | clustered standard errors | count groups, and not rows | [19](19_causes_and_groups.ipynb) |
| Does the treatment vary within groups? | fixed effects | `y ~ x + C(group)` | [19](19_causes_and_groups.ipynb) |
| Do the residuals bend, or repeat? | curvature, seasonality | a square, a spline, or $a \sin 2\pi x + b \cos 2\pi x$ | [20](20_splines.ipynb) |
| Do they form a wedge? | heteroscedasticity | robust errors, and intervals whose width follows the noise | [17](17_intervals.ipynb) |
| Do the effects multiply? | log transformation | fit $\ln y$; a coefficient $w$ is a change of $100(e^w - 1)$ per cent | [17](17_intervals.ipynb) |

**Read more.** Hernán and Robins's *Causal Inference* goes further with questions about actions, and Hastie, Tibshirani and Friedman's *The Elements of Statistical Learning* with prediction. The [glossary](reference/glossary.ipynb) has every term of the course.
"""

# %%
progress(21)
