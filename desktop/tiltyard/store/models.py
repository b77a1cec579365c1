"""The library's SQL tables, as the migrations leave them. To add one, write a migration and subclass `BaseModel`.

No model is bound to a database, since several libraries may be open at once. Each query is given one as it runs.
"""

from peewee import BlobField, BooleanField, CompositeKey, FloatField, ForeignKeyField, IntegerField, Model, TextField


class BaseModel(Model):
    class Meta:
        @staticmethod
        def table_function(model: type) -> str:
            return model.__name__.removesuffix("Model").lower()


class ImageModel(BaseModel):
    id = TextField(primary_key=True)  # SHA-256 of the data
    data = BlobField()


class SettingModel(BaseModel):
    key = TextField(primary_key=True)
    value = TextField()  # JSON


class EntryModel(BaseModel):
    """A creature, item, set of house rules, encounter or adventure."""

    id = TextField(primary_key=True)
    system = TextField()
    kind = TextField()
    name = TextField()
    tags = TextField()  # JSON
    notes = TextField()
    portrait = ForeignKeyField(ImageModel, null=True, column_name="portrait")
    origin = TextField()
    deleted = FloatField(null=True)
    base = ForeignKeyField("self", null=True, column_name="base")
    party = BooleanField()
    fields = TextField()  # JSON: the game's own numbers, or an encounter's plan
    extras = TextField()  # JSON: a creature's loadouts and carried state
    sort_key = TextField()  # this and `words` are kept so that a long list opens without working them out
    words = TextField()


class LinkModel(BaseModel):
    """One entry's use of another."""

    owner = ForeignKeyField(EntryModel, column_name="owner", backref="+")
    target = ForeignKeyField(EntryModel, column_name="target", backref="+")

    class Meta:
        primary_key = CompositeKey("owner", "target")


class FightModel(BaseModel):
    id = TextField(primary_key=True)
    system = TextField()
    name = TextField()
    encounter = TextField()  # no foreign key: a fight outlives its encounter
    started = FloatField()
    played = FloatField()
    finished = BooleanField()
    standing = TextField()  # where it stands, in words, for a list
    position = IntegerField()  # of the present mark
    state = BlobField()


class _PartOfFight(BaseModel):
    fight = ForeignKeyField(FightModel, column_name="fight", backref="+", on_delete="CASCADE")


class RevisionModel(_PartOfFight):
    number = IntegerField()
    body = BlobField()

    class Meta:
        table_name = "fight_entry"
        primary_key = CompositeKey("fight", "number")


class MarkModel(_PartOfFight):
    position = IntegerField()
    label = TextField()
    revision = IntegerField(column_name="entry")

    class Meta:
        table_name = "fight_mark"
        primary_key = CompositeKey("fight", "position")


class AnswerModel(_PartOfFight):
    key = TextField()
    body = BlobField()

    class Meta:
        table_name = "fight_answer"
        primary_key = CompositeKey("fight", "key")
