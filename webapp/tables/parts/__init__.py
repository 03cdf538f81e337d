"""The parts of a table's state. Where a field has a second `name`, that is the one that it is stored under."""
