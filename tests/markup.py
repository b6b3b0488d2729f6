"""An invented table whose names and labels all look like markup or code."""

import numpy as np
import pandas as pd

IMAGE = "![x](http://127.0.0.1:9/x.png)"  # the tab fails its test on any request beyond the app
LEVELS = ["> 5", "$10 or $20", "a_b_c", "<b>", "**x**"]
CLASSES = ["<u>no</u>", "<img src=x onerror=alert(1)>"]

rng = np.random.default_rng(0)
level = rng.integers(0, 5, 200)
score = level + 2 * rng.normal(size=200)
MARKUP = (
    pd.DataFrame(
        {
            "<s>'size\"</s>": np.array(LEVELS)[level],
            "$\\alpha$ <s>x</s>": score.round(2),
            IMAGE: rng.choice([IMAGE, "=SUM(A1)"], 200),
            "# <s>result</s>": np.array(CLASSES)[(level + rng.logistic(size=200) > 2.6).astype(int)],
        }
    )
    .to_csv(index=False)
    .encode()
)
