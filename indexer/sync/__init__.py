"""Bringing a collection up to date with a source: plan, execute, remove."""
