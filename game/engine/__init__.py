"""The `Battle` facade, and forecasts made by running it."""
