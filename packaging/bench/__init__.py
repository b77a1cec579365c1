"""The speed budgets, measured. To add a line, put a module with a `measure(bench)` generator in `lines/`."""
