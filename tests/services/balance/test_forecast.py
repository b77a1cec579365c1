import pytest

from tiltyard.services.balance.forecast import Forecast
from tiltyard.services.balance.tally import Estimate


def test_it_learns_that_one_kind_is_worth_several_of_another():
    def truth(weak, strong):
        return 1 / (1 + ((weak + 3 * strong) / 6) ** 5)

    forecast = Forecast((3, 1))
    seen = [(3, 1), (5, 0), (1, 2), (1, 1)]
    for _ in range(3):
        forecast.learn([(each, Estimate(round(200 * truth(*each)), 200)) for each in seen])
    for unseen in ((2, 1), (7, 0), (0, 2)):
        assert forecast.chance(unseen) == pytest.approx(truth(*unseen), abs=0.06)
