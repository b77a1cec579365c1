"""The library's tables, as the migrations leave them. `link` is reached only by plain SQL, and has no model.

No model is bound to a database, since several libraries may be open at once. To add a table, write a migration,
subclass `Table`, and name the database in each query:

    with store.transaction():
        Setting.replace(key="a", value="1").execute(store.db)
    Setting.select().where(Setting.key == "a").get_or_none(store.db)
"""

from peewee import BlobField, BooleanField, FloatField, ForeignKeyField, Model, TextField


class Table(Model):
    class Meta:
        legacy_table_names = False


class Image(Table):
    id = TextField(primary_key=True)  # SHA-256 of the data
    data = BlobField()


class Setting(Table):
    key = TextField(primary_key=True)
    value = TextField()  # JSON


class Entry(Table):
    """A creature, item, set of house rules, encounter or adventure."""

    id = TextField(primary_key=True)
    system = TextField()
    kind = TextField()
    name = TextField()
    tags = TextField()  # JSON
    notes = TextField()
    portrait = ForeignKeyField(Image, null=True, column_name="portrait")
    origin = TextField()
    deleted = FloatField(null=True)
    base = ForeignKeyField("self", null=True, column_name="base")
    party = BooleanField()
    fields = TextField()  # JSON: the game's own numbers, or an encounter's plan
    extras = TextField()  # JSON: a creature's loadouts and carried state
    sort_key = TextField()  # this and `words` are kept so that a long list opens without working them out
    words = TextField()
