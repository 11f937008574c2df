"""The cards' events: those written as data, here or in a scenario, and those that are coded."""
