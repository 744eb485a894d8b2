"""The ways in: REST, pages, the command line and imported files."""
