"""Where a document's bytes come from: files, archives and downloads."""
