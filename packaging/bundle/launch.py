"""Where the standalone app starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # A simulation's worker is this same program, and goes no further.

    if sys.argv[1:] == ["--self-check"]:
        from self_check import self_check

        sys.exit(self_check())

    from tiltyard.cli import main

    main()
