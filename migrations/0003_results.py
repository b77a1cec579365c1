"""Results, checks, zones and gear on the ground. They add stored names, and no table."""


def up(migrator, db):
    pass
