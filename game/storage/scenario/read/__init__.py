"""From a file's text to the Scenario that the engine takes, noting every fault on the way."""
