"""The March: one company on a generated road. docs/march.md describes it."""
