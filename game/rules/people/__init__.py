"""A company between battles: pure functions from one frozen `Company` to the next."""
