"""The long forms of the tests: random battles, damaged files and killed saves."""
