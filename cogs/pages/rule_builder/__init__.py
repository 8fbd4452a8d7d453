"""/quest rules: the pages and forms that build an encounter's rules."""
