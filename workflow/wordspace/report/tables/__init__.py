"""One module for each kind of table. report/kinds.py says what it declares."""
