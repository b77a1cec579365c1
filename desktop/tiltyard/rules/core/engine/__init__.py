"""Running a fight: its state, questions, tables, set-up, rounds, modifiers and simulation."""
