"""QueryTerms a collection: search by meaning, facets, completion and similar documents."""
