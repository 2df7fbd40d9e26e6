"""Pure arithmetic and geometry over a `State`. Every bonus is a list of labelled modifiers."""
