"""Stored collections: entries, the ledger, corrections, withdrawals, uploads and upgrades."""
