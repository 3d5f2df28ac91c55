"""The steps that project.yml calls: `python -m spacy_proto.training --help`."""
