import grimp

from tests.packaging.import_contracts import StandardLibraryOnly


def test_only_a_third_party_import_from_within_the_package_breaks_the_contract():
    graph = grimp.ImportGraph()
    graph.add_module("app.rules")
    for importer, imported in [
        ("app.rules.dice", "random"),
        ("app.rules.dice", "app.errors"),
        ("app.rules.dice", "msgspec"),
        ("app.store", "peewee"),
    ]:
        graph.add_import(importer=importer, imported=imported)
    check = StandardLibraryOnly("rules", {}, {"package": "app.rules"}).check(graph, verbose=False)
    assert not check.kept
    assert check.metadata["strays"] == ["app.rules.dice -> msgspec"]
