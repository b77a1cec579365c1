"""A contract for import-linter, whose own can forbid a list of packages but cannot allow one."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    package = fields.StringField()

    def check(self, graph, verbose):
        allowed = {*sys.stdlib_module_names, self.package.partition(".")[0]}
        strays = sorted(
            f"{module} -> {imported}"
            for module in {self.package, *graph.find_descendants(self.package)}
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
        )
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
