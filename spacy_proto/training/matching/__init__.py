"""Trains and scores the matchers that `vet` uses."""
