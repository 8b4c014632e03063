# %% [markdown]
r"""
# Assignment: how far does a spring stretch?

`springs.csv` holds ten made-up readings: a load $x$ in kg, and the stretch $t$ in cm. Keep it beside
this notebook. Replace each `...`, keep the names as they are, and hand in only the notebook.
"""

# %%
import pandas as pd

springs = pd.read_csv("springs.csv")

# %% [markdown]
r"""
### Exercise: `spring_residuals` (3 points)

A spring with no load does not stretch, so fit $y(x, w) = wx$ by least squares. Return the residuals
$w x_n - t_n$, where

$$w = \frac{\sum_n x_n t_n}{\sum_n x_n^2}.$$

![A spring without a load, beside the same spring stretched by a load](spring.svg)
"""


# %%
def spring_residuals(x, t):
    """x and t have shape (N,), and so has the result."""
    return ...


# %% [markdown]
r"""
### Exercise: `light_stretch` (2 points)

Fit that model to the rows of `springs` with a load of 3 kg or less. What is $w$, in cm per kg?
"""

# %%
light_stretch = ...

# %% [markdown]
r"""
### Written answer: `heavy_load` (4 points)

Would you use that $w$ to predict the stretch under 8 kg? Answer in a few sentences, with evidence
from the table. You may add cells with code and plots.
"""
