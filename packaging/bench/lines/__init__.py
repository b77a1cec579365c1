"""One module for each line of work. Its `measure(bench)` yields a `Figure` for each row of the table."""
