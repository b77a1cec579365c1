from tiltyard.rules.aquila.catalog.stats import Creature
from tiltyard.rules.core.engine.memoize import memoize


def test_equal_records_share_one_result():
    boxed, creature = memoize(lambda each: [each]), Creature()
    assert boxed(creature) is boxed(creature) is boxed(Creature())


def test_a_short_lived_record_never_gets_the_result_of_another():
    mass_of = memoize(lambda each: each.mass)
    assert [mass_of(Creature(mass=kg)) for kg in range(1, 9000)] == list(range(1, 9000))
