"""Files that come and go: reading them into plain data, and writing them safely."""
