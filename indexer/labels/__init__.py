"""Labels, and the schemes that they belong to: tags, articles, categories and any further kind."""
