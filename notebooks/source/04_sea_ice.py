# %% [markdown]
r"""
# 04 · Arctic sea ice

It is October 2012. Every summer part of the ice on the Arctic Ocean melts, and every September it shrinks to its smallest before the freeze begins again. Satellites have measured it since 1979, and the figure that has just come in is the lowest they have ever recorded. Someone who plans shipping routes asks you a plain question: **how much ice will there be in September 2025?**

You have 34 numbers and least squares. By the middle of this lesson you will have written down an answer, and then you will find out what happened. So read in order, and don't scroll ahead: you get to make this forecast only once.

**In this lesson you will learn to:**

- fit a trend to a real table, and say what its slope means
- judge a fit by $R^2$ and by a residual plot
- test a way of forecasting on the past, before the future arrives
- say what a trend does and does not show

*Two sittings, of about 50 and 35 minutes. You need [lesson 03](03_closed_form.ipynb).*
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
from course_utils.lessons.l04_sea_ice import figures
from course_utils.maths import forecasting
from course_utils.maths.curves import least_squares, polynomial, rms

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## The data: thirty-four Septembers

The data come from the US National Snow and Ice Data Center (NSIDC). It divides the ocean into a grid and adds up the cells that are at least 15% ice. That total is the **extent**, in millions of square kilometres, averaged here over September.

The loader returns a **DataFrame**, the pandas library's table with named columns. For now you need three things: `table["name"]` picks a column, `table[condition]` keeps the rows where the condition is true, and `.to_numpy()` turns a column into an array. We use the second at once, to hide the years after 2012.
"""

# %%
ice = datasets.sea_ice()
past = ice[ice["year"] <= 2012]
past.tail(3)

# %%
year = past["year"].to_numpy()
t = past["extent"].to_numpy()

figures.known_years(year, t)

# %% [markdown]
r"""
There is no green curve of truth this time. Your forecast belongs in the blank space on the right.

## Slope, intercept and centring

`least_squares` and `polynomial` are the functions that you wrote in the last two lessons; the first cell imported the course's copies, along with `rms` for the root mean square of an array. Fit a line twice, once to the calendar year and once to $u = \text{year} - 1979$.
"""

# %%
u = year - 1979
for name, x in [("year", year), ("u", u)]:
    w = least_squares(x, t, 1)
    error = rms(polynomial(x, w) - t)
    print(f"extent = {w[0]:8.4f} {w[1]:+.5f} × {name:4}   RMS error {error:.2f}")

# %% [markdown]
r"""
These are the same line. Its **slope** $w_1$ is a change in the target divided by a change in the input, so it has units: −0.087 million km² *per year*. That is 87,000 km² lost each year, roughly the area of Austria.

The **intercept** $w_0$ is the prediction where the input is zero. The first version reports 181 million km² in the year 0, which is a third of the planet's surface. The second gives 7.77 in 1979, a number that you can check against the plot. Moving the origin into the data like this is called **centring**. The usual origin is the mean of the inputs, but any year nearby does the job.

Centring also protects the arithmetic. Look at the powers of 2012 that a design matrix would need:
"""

# %%
for j in [2, 4, 5, 6]:
    print(f"2012 to the power {j}: {(year**j)[-1]:26,}")

# %% [markdown]
r"""
A positive number to the sixth power has come out negative, with no warning. `year` holds 64-bit integers, which stop at about $9 \times 10^{18}$ and then continue from the most negative value. This is **overflow**, and even a cubic can meet it, since the sums in $\Phi^\top\Phi$ hold powers up to $2M$.

Floats can hold far larger numbers, but they keep only about 16 digits. Between 1979 and 2012 the columns year, year² and year³ are almost multiples of one another, and the small differences that the fit depends on get rounded away ([lesson 14](14_arithmetic.ipynb) measures this). So centre first. `fit_polynomial` does it for you.

### Exercise: `decadal_trend` (1 point)

Climate reports quote trends per decade. Return the change in the least-squares line over ten years, negative for a decline. A record may skip some years, so consecutive rows are not always a year apart.
"""


# %%
def decadal_trend(year, t):
    """year and t have shape (N,). Return the line's change per decade, in the units of t."""
    return ...


# %%
check("decadal_trend", decadal_trend)

# %% [markdown]
r"""
## R-squared and residual plots

The line's RMS error is 0.55 million km². To know whether that is good you need a comparison, and the natural one is the flat line at the mean $\bar t$, the best you could do without knowing the year. The share of its squared error that a model removes is called **$R^2$**:

$$R^2 = 1 - \frac{\sum_n (y_n - t_n)^2}{\sum_n (\bar t - t_n)^2} ,$$

where $y_n$ is the model's prediction for point $n$. A perfect fit scores 1, the flat line scores 0, and anything worse than the flat line is negative.

### Exercise: `r_squared` (2 points)

Write $R^2$. The predictions may come from any model, good or bad, so the result may be negative.
"""


# %%
def r_squared(t, y):
    """t holds the targets and y the predictions, both of shape (N,). Return R², one number."""
    return ...


# %%
check("r_squared", r_squared)

# %% [markdown]
r"""
One number cannot tell you *how* a model is wrong. For that, draw a **residual plot**: each residual against its input. If the model has caught the pattern, only noise is left, and the residuals scatter round zero with no shape. A long run on one side means that it has missed something.

Below, the residuals are on the right, and the dotted curve carries the fit on to 2025. Predicting outside the range of the data is **extrapolation**. As before, a residual is the fit minus the measurement, so it is positive where the curve is too high.

**Predict.** Study the line's residuals first: what shape do you see? Then guess how high $M$ must go to remove that shape, and try every order.
"""

# %%
explore.ice_candidates()

# %% [markdown]
r"""
To read a residual plot, cover all but a few neighbouring years, and ask whether those lie mostly above zero or mostly below. Then move along.

<details><summary><b>Compare with your prediction</b></summary>

The line's residuals make a shallow U: the line is too high for the first seven years, mostly too low in the middle, and too high in five of the last six. The decline has been speeding up, and a line cannot do that.

At $M = 2$ the U is gone, and $R^2$ jumps from 0.708 to 0.817. Going on to order 6 brings it only to 0.836, while the forecast for 2025 changes wildly: orders 3 to 6 say −2.6, −2.8, 5.4 and −52. That leaves two serious candidates, the line and the quadratic.

</details>

### Question: `rising_r_squared` (1 point)

$R^2$ is higher at order 6 than at order 2. What does that fact, by itself, tell you?

- **a.** The extra powers have found real structure in the ice.
- **b.** Order 6 will forecast a little better than order 2 does.
- **c.** Nothing, since adding powers can never lower it.
- **d.** The extra powers are fitting only the noise.
"""

# %%
rising_r_squared = ...

# %%
check("rising_r_squared", rising_r_squared)

# %% [markdown]
r"""
### Exercise: `forecast` (2 points)

Fit a polynomial of order `M` and evaluate it at the years in `future`. Both `year` and `future` hold calendar years, whose powers are too large to use as they are. Build it from `least_squares` and `polynomial`, without `fit_polynomial`.
"""


# %%
def forecast(year, t, M, future):
    """year and t have shape (N,), and future has shape (K,). Return K predictions."""
    return ...


# %%
check("forecast", forecast)

# %%
if yours := ready(forecast=forecast, r_squared=r_squared):
    span = np.arange(1979, 2026)
    forecasts = [yours.forecast(year, t, M, span) for M in [1, 2]]
    scores = [yours.r_squared(t, yours.forecast(year, t, M, year)) for M in [1, 2]]
    figures.two_forecasts(year, t, span, forecasts, scores)

# %% [markdown]
r"""
## Backtesting, and your forecast

Lesson 03 taught you to distrust a score that was earned on the training set, so here is one more piece of evidence. Pretend that it is 1988: fit the ten years known by then, forecast 1989, and note the miss. Move on a year and do it again, until you have forecast 2012. That makes 24 real forecasts, none of which had seen its answer. Testing on the past like this is called **backtesting**, and we call each fit with its forecast one *rehearsal*.
"""

# %%
line, quadratic = fit_polynomial(year, t, 1), fit_polynomial(year, t, 2)

print("              R²   next-year RMS error   forecast for 2025")
for M, name, fit in [(1, "line", line), (2, "quadratic", quadratic)]:
    score = forecasting.r_squared(t, fit.predict(year))
    misses = forecasting.backtest(year, t, M, horizon=1)
    print(f"{name:10} {score:.3f} {rms(misses):21.2f} {fit.predict([2025])[0]:19.2f}")

# %% [markdown]
r"""
The quadratic has the higher $R^2$, the cleaner residuals and the better record of next-year forecasts. The line is simpler. They disagree by three million km²: followed down to zero, the line runs out of ice in about 2068, and the quadratic in about 2027.

**Predict.** Choose one, take a number between them, or judge by eye. <notebook>Put your number in the next cell, with your reason beside it, and run it.</notebook><site>Write your number on paper, with your reason beside it.</site> It carries no points, but write it down: afterwards it is easy to believe that you knew the answer all along.
"""

# %% site=false
my_forecast = ...  # million km² in September 2025
my_reason = "..."

# %% [markdown]
r"""
<notebook>Run the next cell, and let</notebook><site>Now let</site> the years pass one at a time. Notice when you would first have changed your mind, if at all.
"""

# %%
explore.ice_reveal(my_forecast)

# %% [markdown]
r"""
**Stop here until the slider has reached 2025.** The lesson goes on below the gap, and tells you how the two models did.

<details><summary><b>Compare with your prediction</b></summary>

September 2025 had 4.75 million km² of ice.

</details>

<br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br>
<br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br><br>
"""

# %% [markdown]
r"""
## Thirteen years later: the risk of extrapolation

The years that we hid are a test set of the most honest kind: when the forecasts were due, they had not happened yet. Score both models on all thirteen.
"""

# %%
later = ice[ice["year"] > 2012]
year_test, t_test = later["year"].to_numpy(), later["extent"].to_numpy()

for name, fit in [("line", line), ("quadratic", quadratic)]:
    print(f"{name:10} RMS error on 2013-2025: {rms(fit.predict(year_test) - t_test):.3f}")

# %%
all_years, all_t = ice["year"].to_numpy(), ice["extent"].to_numpy()
figures.what_happened(all_years, all_t, line.predict(all_years), quadratic.predict(all_years))

# %% [markdown]
r"""
September 2025 had 4.75 million km² of ice, and 2012 was still the lowest year. The line's forecast was too low by 1.0, and the quadratic's by 4.0. The quadratic was too low in every one of the thirteen years, and its RMS error is 4.5 times the line's. If you chose it, you followed the evidence that you had, so it is worth finding out what that evidence left out.

The bend was real: the decline did speed up. But a parabola that has bent must go on bending. Ours is

$$y = 7.0851 + 0.04167\,u - 0.003912\,u^2 , \qquad \frac{dy}{du} = 0.04167 - 0.007824\,u ,$$

so it loses 0.22 million km² a year in 2012 and 0.32 a year by 2025. The data said "the loss has been getting faster". The words "and always will" came from our choice of curve.

The quadratic also depends heavily on its last few points. Suppose that 2012 had been a less extreme summer, with one million km² more ice.
"""

# %%
milder = np.where(year == 2012, t + 1, t)
for M, name, fit in [(1, "line", line), (2, "quadratic", quadratic)]:
    moved = fit_polynomial(year, milder, M).predict([2025]) - fit.predict([2025])
    print(f"{name:10} forecast for 2025 moves by {moved[0]:+.2f}")

# %% [markdown]
r"""
One summer's weather moves the quadratic's forecast four times as far as the line's. Among the data, points on both sides hold a curve in place. Beyond them nothing does, and an error in $w_2$ is multiplied by a square that keeps growing.

Still, don't blame the record low alone. It is tempting, but the milder summer removes only 0.7 of a miss of 4.0. Most of the miss comes from continuing the bend.

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## The forecast horizon: could you have known?

It is easy to be wise in 2025. The useful question is whether anything available in 2012 would have warned you.

Look again at the backtest. It asked how well each model forecasts *one* year ahead, and your job was to forecast *thirteen*. The distance ahead is called the **horizon**. The next figure uses nothing after 2012. Each short curve is one rehearsal, and the score is the RMS of every miss from one year ahead up to the horizon.

**Predict.** At what horizon do you expect the line to become the better model?
"""

# %%
explore.ice_rehearsals()

# %% [markdown]
r"""
The text under the figure compares the models in two ways: by their RMS error over all the rehearsals, and by how many rehearsals each one wins. The two need not agree.

<details><summary><b>Compare with your prediction</b></summary>

At one year the quadratic is only just ahead: it has the smaller RMS error, but is closer in only 11 of the 24 rehearsals. At five years the two are equal, and after that the line is better. At thirteen the line's forecasts stay close together, mostly too high. The quadratic's spread out above and below the data, each following whatever bend its own years suggested. The RMS errors are 0.78 for the line and 1.47 for the quadratic, and the line wins 10 of the 12 rehearsals.

Those twelve share most of their years, so they are worth far less than twelve separate trials. And they were fitted to only 10 to 21 points, which is harder on a quadratic than your 34 were. So this is a warning, and not a proof. But it was there in 2012, for anyone who asked about the right horizon.

</details>

### Exercise: `backtest` (3 points)

Write the backtest yourself. One rehearsal fits order `M` to the first $n$ points and forecasts the next `horizon` points. It gives one row of the result: each forecast minus its target. Do that for every $n$ from `first` up to and including $N - \text{horizon}$.

With six points, `first = 2` and `horizon = 3`, there are two rehearsals. One fits points 1-2 and forecasts 3-5; the other fits 1-3 and forecasts 4-6. A record may again skip years, and you can call your own `forecast`.
"""


# %%
def backtest(year, t, M, horizon, first):
    """year and t have shape (N,). Return shape (N - horizon - first + 1, horizon)."""
    return ...


# %%
check("backtest", backtest)

# %%
if yours := ready(backtest=backtest):
    horizons = range(1, 14)
    errors = [[rms(yours.backtest(year, t, M, h, 10)) for h in horizons] for M in [0, 1, 2]]
    figures.errors_by_horizon(horizons, errors)

# %% [markdown]
r"""
### Question: `fair_rehearsal` (1 point)

A water company has 60 years of records, and must forecast demand for the next five. How should it choose between two models?

- **a.** Cut the record at many dates, fit what came before, and score the next five years.
- **b.** Cut at many dates and score only the next year, since that gives the most trials.
- **c.** Hide five years picked at random, fit the other 55, and repeat this many times.
- **d.** Fit all 60 years and score the last five, since those are most like the future.
"""

# %%
fair_rehearsal = ...

# %%
check("fair_rehearsal", fair_rehearsal)

# %% [markdown]
r"""
## What a trend can and cannot tell you

It is tempting to conclude that lines beat curves. Before you do, be the forecaster of some other year.

**Predict.** Stop the fit in 2005, and guess whether $M = 1$ or $M = 2$ will have the smaller error before you compare them. Then fit the whole record, to 2025, and see whether the squared term still raises $R^2$.
"""

# %%
explore.ice_hindsight()

# %% [markdown]
r"""
Each position of **fit up to** tells this lesson's story again from another year. The dotted curve is that year's forecast, and the squares are what followed.

<details><summary><b>Compare with your prediction</b></summary>

From every stopping year between 1999 and 2006, the quadratic forecast the next thirteen years better. The steep losses were still to come, and the line missed them. A backtest run in 2005 would have picked the line too, and been wrong: a rehearsal cannot show you a change that has not happened yet.

Of the 25 stopping years from 1988 to 2012, the line wins 16 and the quadratic 9, and our story began in the year that was worst for the quadratic. On this record the line was the safer choice, because its worst error was only half as large. That does not make it a law. It too was low, in ten of our thirteen test years.

On the whole record the squared term adds nothing: $R^2$ is 0.802 with or without it. A cubic raises that to 0.845.

</details>

Here are the trends over the whole record and over three parts of it.
"""

# %%
for start, end in [(1979, 1993), (1998, 2012), (2007, 2025), (1979, 2025)]:
    rows = (start <= all_years) & (all_years <= end)
    trend = forecasting.decadal_trend(all_years[rows], all_t[rows])
    print(f"{start}-{end}: {trend:+.2f} million km² per decade")
print(f"mean of the first ten years {all_t[:10].mean():.2f}, last ten {all_t[-10:].mean():.2f}")

# %% [markdown]
r"""
### Question: `what_the_ice_shows` (2 points)

Which of these does the record support? Give every letter that applies.

- **a.** The loss follows a line, so September ice will be gone in about 2068.
- **b.** September ice has declined substantially since the record began.
- **c.** The trend since 2007 is near zero, so the ice has been recovering.
- **d.** The rate of loss has differed a great deal from decade to decade.
"""

# %%
what_the_ice_shows = ...

# %%
check("what_the_ice_shows", what_the_ice_shows)

# %% [markdown]
r"""
We chose those three parts after seeing the data, which is an easy way to fool yourself. Your `decadal_trend` can show every 15-year period, with none picked out.
"""

# %%
if yours := ready(decadal_trend=decadal_trend):
    windows = [slice(n, n + 15) for n in range(len(all_years) - 14)]
    trends = [yours.decadal_trend(all_years[rows], all_t[rows]) for rows in windows]
    figures.moving_trend(all_years[14:], trends, yours.decadal_trend(all_years, all_t))

# %% [markdown]
r"""
Over the whole record the ice has declined, by 0.76 million km² a decade. Within it, the decline steepened and then paused. Be careful with that pause. The period from 2007 starts at what was then a record low, which flattens its trend: start a year later, and −0.07 becomes −0.15. The scatter between years also makes that trend uncertain: its typical error is about 0.2, and twice that would be no surprise. So these years cannot tell no change from a slow decline.

Nor has the ice come back. The last ten Septembers average 36% less than the first ten, and every September from 2007 on has had less ice than every September before 2007.

None of our curves knows why. Their only input is the date, and dates do not melt ice. A climate model works from heat, winds and currents, and can say what would follow if emissions changed. A trend only summarises what has happened, and says nothing about whether the pause will last.

**Predict.** The cubic has the highest $R^2$ on the whole record. What will it forecast for 2050? For comparison, 1979 had 7.05.
"""

# %%
cubic = fit_polynomial(all_years, all_t, 3)
print(f"the cubic's forecast for 2050: {cubic.predict([2050])[0]:.1f} million km²")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The cubic expects far more ice in 2050 than there was in 1979. It continues its last bend, just as the quadratic did, and its higher $R^2$ is no reason to believe it.

</details>

## Going further: another year, month or pole

NSIDC's [Sea Ice Index](https://nsidc.org/data/g02135) has a file for each month and hemisphere. `N_09_extent_v4.0.csv` is ours, and a fresh copy will have any Septembers after 2025. `S_02_extent_v4.0.csv` is the Antarctic at the end of its own summer. <notebook>Put one in this notebook's folder, just as it was downloaded, and name it below.</notebook><site>In the notebook, you can give the cell below the name of such a file, just as it was downloaded.</site> A year with no measurement, written `-9999` in the file, arrives as NaN ("not a number"), and `dropna` removes its row.

Use the whole new file: versions of the index differ, so joining two would put a false step in the record.
"""

# %%
path = None  # for example "S_02_extent_v4.0.csv"

table = datasets.sea_ice(path)
measured = table.dropna()
print(f"{len(measured)} years measured, {len(table) - len(measured)} missing and left out")
for M in range(4):
    misses = forecasting.backtest(measured["year"], measured["extent"], M, horizon=13)
    print(f"order {M}: RMS error {rms(misses):.2f} over the next 13 measurements")

# %% [markdown]
r"""
## What you have learned

Centre the input, and give a slope its units. $R^2$ and a residual plot tell you how well a curve describes the data that it has seen. To learn how well it will forecast, run a backtest at the horizon that you need. Now read <notebook>`my_reason`</notebook><site>the reason for your forecast</site> again: what would you write today?

Our model had one input, and we gave its slope a typical error of 0.2 without saying where that came from. [Lesson 05](05_prostate_cancer.ipynb) has eight inputs, and works out how far each coefficient can be trusted. Later, [lesson 17](17_intervals.ipynb) puts an interval round a prediction, and [lesson 20](20_splines.ipynb) builds flexible curves that behave better at their ends.

## Key formulas

| name | formula |
|---|---|
| centring | $u = x - x_0$, with the origin $x_0$ among the inputs |
| slope of a line | $w_1$, in units of the target per unit of the input |
| $R^2$ (coefficient of determination) | $1 - \sum_n (y_n - t_n)^2 \,/\, \sum_n (\bar t - t_n)^2$ |
| backtest at horizon $h$ | for each $n$, fit points 1 to $n$, and score points $n + 1$ to $n + h$ |

**Read more.** The data are from Fetterer, Knowles, Meier, Savoie, Windnagel and Stafford (2025), *Sea Ice Index*, version 4, NSIDC, doi:10.7265/a98x-0f50; the 2025 value comes from a new sensor. The idea of teaching with this series is from G. Witt, *Journal of Statistics Education* 21(1), 2013, who used an earlier version with different numbers. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(4)

# %%
progress(4)
