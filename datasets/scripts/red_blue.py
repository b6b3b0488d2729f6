"""Invent the red and blue balls. Run it from the repository root to write datasets/red-blue.csv."""

import numpy as np
import pandas as pd

EACH = 60

rng = np.random.default_rng(3)
# Red balls vary more than blue ones in diameter and less in weight, so the two fits' ROC curves cross.
red = pd.DataFrame({"diameter": rng.normal(50, 8, EACH), "weight": rng.normal(66, 4, EACH), "colour": "red"})
blue = pd.DataFrame({"diameter": rng.normal(41, 4.5, EACH), "weight": rng.normal(56, 9, EACH), "colour": "blue"})
balls = pd.concat([red, blue]).round(1).sample(frac=1, random_state=rng)
balls.to_csv("datasets/red-blue.csv", index=False, lineterminator="\n")
