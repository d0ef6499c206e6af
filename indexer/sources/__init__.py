"""Where documents come from: folders, tables, uploads and repositories, behind one protocol."""
