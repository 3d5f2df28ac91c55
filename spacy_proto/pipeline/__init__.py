"""The spaCy glue: loading pipelines, the data in a Doc, extensions and components."""
