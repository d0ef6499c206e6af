"""Tags: candidate phrases, their features, the choice among them, and their spelling."""
