"""Results, checks, zones and gear on the ground. They add stored names, and no table.

Until now only a tag marked teeth and claws, so the weapons that have it get the new Natural flag.
"""

FLAG_NATURAL_WEAPONS = """
    UPDATE entry SET fields = json_set(fields, '$.natural', json('true'))
    WHERE system = 'steel-age' AND kind = 'weapons' AND json_valid(fields) AND instr(lower(tags), '"natural"')
"""


def up(migrator, db):
    db.execute_sql(FLAG_NATURAL_WEAPONS)
