"""Cross entropy and KL divergence, on invented forecasts."""

import numpy as np
import pandas as pd

import infolib as il
from infolib.information.units import BITS
from infolib.teach.exhibit import Chart, Table
from infolib.text import number, percent
from infolib.ui.views import distributions
from infolib.ui.views.figures import GREY
from infolib.ui.views.lessons.parts import Blocks, bars, dial, note, pick, steps

rain, dry, bold, vague = 0.25, 0.75, 0.05, 0.5


def _forecast(chance: float, name: str = "forecast") -> pd.Series:
    return pd.Series({"rain": chance, "dry": 1 - chance}, name=name)


def _against(chance: float) -> il.Divergence:
    return il.compare_distributions(_forecast(rain, "truth"), _forecast(chance))


honest, shrug, never = _against(rain), _against(vague), _against(0)
gloomy_chance = 0.8
gloomy = _against(gloomy_chance)
gloomy_swapped, gloomy_own = gloomy.reversed(), gloomy.q.entropy
gloomy_plain = gloomy.q.surprises.mean()
cross_plus_entropy = gloomy.cross_entropy + gloomy.entropy

desert_rain = 0.01
desert, coast = _forecast(desert_rain, "desert"), _forecast(vague, "coast")
to_coast, to_desert = il.compare_distributions(coast, desert), il.compare_distributions(desert, coast)
desert_shock = il.surprise(desert_rain)


def weather() -> Blocks:
    return [bars({"rain": rain, "dry": dry}, "Share of days, in an invented town", 1, percent)]


def _dial(setting: str, start: float, chances: np.ndarray, with_gap: bool) -> Blocks:
    top = _against(desert_rain / 2).cross_entropy * 1.75
    positions = [
        {
            "value": chance,
            "height": min(each.cross_entropy, top),
            "said": percent(chance),
            "wet": BITS.of(il.surprise(chance)),
            "dry": BITS.of(il.surprise(1 - chance)),
            "cross": BITS.of(each.cross_entropy),
            "gap": BITS.of(each.kl_divergence),
        }
        for chance in chances.tolist()
        for each in [_against(chance)]
    ]
    floor = {"xs": [0, 1], "ys": [honest.entropy] * 2, "colour": GREY, "dash": "5 4"}
    panel = {
        "caption": f"It really rains on {percent(rain)} of days",
        "xTitle": "The chance of rain that you announce",
        "yTitle": "Average surprise, in bits",
        "xDomain": [0, 1],
        "yDomain": [0, top],
        "lines": [{"y": "height", "label": "your average surprise"}],
        "fixed": [floor | {"label": f"the entropy of the weather, {number(honest.entropy)}"}],
    }
    readouts = {"You announce": "said", "Surprise if it rains": "wet", "Surprise if dry": "dry", "Average": "cross"}
    return [dial(setting, start, positions, panel, readouts | ({"KL divergence": "gap"} if with_gap else {}))]


def announce() -> Blocks:
    return _dial("announced", vague, np.arange(1, 91) / 100, with_gap=False)


def announce_with_gap() -> Blocks:
    return _dial("gap", gloomy_chance, np.arange(1, 91) / 100, with_gap=True)


def announce_never() -> Blocks:
    chances = np.array([0, 0.0001, 0.001, *np.arange(1, 91) / 100])
    return [*_dial("never", rain, chances, with_gap=True), note("At 0 the curve leaves the top of the picture.")]


def gloomy_table() -> Blocks:
    table = {
        "Truth, p": [f"{p:g}" for p in gloomy.p.probabilities],
        "Forecast, q": [f"{q:g}" for q in gloomy.q.probabilities],
        "Surprise, −log₂ q": gloomy.q.surprises,
    }
    return [Table(pd.DataFrame(table, list(gloomy.p.outcomes)))]


def gloomy_working() -> Blocks:
    return [*gloomy_table(), steps(gloomy.working, 0, 2)]


def _towns() -> Blocks:
    return [*pick(distributions.divergence(distributions.of_typed_pair(coast, desert)), Chart)]


def two_towns() -> Blocks:
    return _towns()[:1]


def both_ways() -> Blocks:
    return _towns()


def never_table() -> Blocks:
    table = {"Truth, p": [percent(rain), percent(dry)], "Forecast, q": [percent(0), percent(1)]}
    return [Table(pd.DataFrame(table, ["rain", "dry"]))]


def scores() -> Blocks:
    crosses = {f"Says {percent(each.q.probabilities[0])}": each.cross_entropy for each in (honest, shrug, gloomy)}
    return [bars(crosses, "Cross entropy, in bits", gloomy.cross_entropy)]
